# yaml-language-server: $schema=schema.json

Microsoft.Batch/batchAccounts:
  patch:
    [
      identity,
      tags,
      properties.autoStorage,
      properties.encryption,
      properties.allowedAuthenticationModes,
      properties.publicNetworkAccess,
      properties.networkProfile,
    ]
  source: ['@azure/arm-batch 9.1.0']

Microsoft.Batch/batchAccounts/pools:
  refs:
    {
      ipAddressIds: Microsoft.Network/publicIPAddresses,
      'applicationPackages[*].id': Microsoft.Batch/batchAccounts/applications,
    }
  exclusive: [[properties.scaleSettings.fixedScale, properties.scaleSettings.autoScale]]
  source: ['@azure/arm-batch 9.1.0']
