# yaml-language-server: $schema=schema.json

Microsoft.HDInsight/clusters:
  refs:
    {
      virtualNetworkProfile.id: Microsoft.Network/virtualNetworks,
      virtualNetworkProfile.subnet: Microsoft.Network/virtualNetworks/subnets,
    }
  secret: [clusterDefinition.configurations, 'storageaccounts[*].key']
  unshown: [properties.clusterDefinition.configurations, 'properties.storageProfile.storageaccounts[*].key']
  chosenByAzure: { properties.clusterVersion: default }
  embeddedChildren: [properties.computeProfile.roles]
  source:
    - recorded traffic of Azure/azure-cli

Microsoft.HDInsight/clusters/applications:
  refs:
    {
      virtualNetworkProfile.id: Microsoft.Network/virtualNetworks,
      virtualNetworkProfile.subnet: Microsoft.Network/virtualNetworks/subnets,
    }
  unshown: ['properties.installScriptActions[*].parameters']
  source:
    - recorded traffic of Azure/azure-cli

Microsoft.HDInsight/clusters/extensions:
  absentWhen: [{ path: clusterMonitoringEnabled, is: [false] }]
  source:
    - recorded traffic of Azure/azure-cli

Microsoft.HDInsight/clusters/privateEndpointConnections:
  errors:
    - { status: 400, message: does not contain a Private Endpoint Connection, class: notFound }
  source:
    - recorded traffic of Azure/azure-cli
