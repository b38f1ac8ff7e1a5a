# yaml-language-server: $schema=schema.json

Microsoft.Quota/quotas:
  unshown: [properties.resourceType]
  source:
    - recorded traffic of Azure/azure-service-operator
