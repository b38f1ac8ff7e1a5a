# yaml-language-server: $schema=schema.json

Microsoft.SqlVirtualMachine/sqlVirtualMachineGroups:
  unshown: [properties.wsfcDomainProfile.storageAccountPrimaryKey]
  source:
    - recorded traffic of Azure/azure-cli

Microsoft.SqlVirtualMachine/sqlVirtualMachines:
  requests: { read: { query: { $expand: '*' } } }
  unshown: [properties.storageConfigurationSettings]
  source:
    - https://github.com/Azure/azure-rest-api-specs/issues/8136
    - https://github.com/Azure/azure-rest-api-specs/issues/19517
