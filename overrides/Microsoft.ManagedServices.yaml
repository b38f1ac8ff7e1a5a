# yaml-language-server: $schema=schema.json

Microsoft.ManagedServices/registrationAssignments:
  refs: { properties.registrationDefinitionId: Microsoft.ManagedServices/registrationDefinitions }
