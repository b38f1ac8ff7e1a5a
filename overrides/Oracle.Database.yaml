# yaml-language-server: $schema=schema.json

Oracle.Database/autonomousDatabases:
  refs: { vnetId: Microsoft.Network/virtualNetworks }

Oracle.Database/cloudVmClusters:
  refs:
    {
      vnetId: Microsoft.Network/virtualNetworks,
      cloudExadataInfrastructureId: Oracle.Database/cloudExadataInfrastructures,
    }

Oracle.Database/goldenGateDeployments:
  secret: [groupToRolesMapping.key]
