# yaml-language-server: $schema=schema.json

Microsoft.Management/managementGroups:
  refs: { details.parent.id: Microsoft.Management/managementGroups }
