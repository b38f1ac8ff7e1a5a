# yaml-language-server: $schema=schema.json

Microsoft.Subscription/aliases:
  refs: { managementGroupId: Microsoft.Management/managementGroups }
  createOnly: [properties.billingScope, properties.displayName, properties.resellerId, properties.workload]
  source:
    - recorded traffic of Azure/azure-cli-extensions
