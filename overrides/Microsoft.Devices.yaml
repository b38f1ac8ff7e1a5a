# yaml-language-server: $schema=schema.json

Microsoft.Devices/IotHubs:
  unshown: [properties.authorizationPolicies]
  readiness: { path: properties.state, usable: [Active] }
  # It can read as 404 for a while after a change to disableLocalAuth.
  readLagSeconds: 300
  connection:
    details:
      endpoint: { path: properties.hostName }
    credentials:
      username: { action: listkeys, path: 'value[keyName=iothubowner].keyName' }
      password: &ownerKey { action: listkeys, path: 'value[keyName=iothubowner].primaryKey' }
      connectionString:
        - HostName=
        - { path: properties.hostName }
        - ;SharedAccessKeyName=iothubowner;SharedAccessKey=
        - *ownerKey
    off: { path: properties.disableLocalAuth, when: [true] }
  source:
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/003ae81d2afb0c81df854144a8144a9d850a7d53/internal/services/iothub/iothub_resource.go
    - https://github.com/Azure/bicep/issues/9918
    - recorded traffic of Azure/azure-cli
    - '@azure/arm-iothub 6.3.0'

Microsoft.Devices/IotHubs/eventHubEndpoints/ConsumerGroups:
  unshown: [properties.name]
  source:
    - recorded traffic of Azure/azure-cli
