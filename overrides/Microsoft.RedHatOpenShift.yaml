# yaml-language-server: $schema=schema.json

Microsoft.RedHatOpenShift/openShiftClusters:
  chosenByAzure: { properties.clusterProfile.version: '', properties.networkProfile.outboundType: '' }
  source:
    - recorded traffic of Azure/azure-cli
