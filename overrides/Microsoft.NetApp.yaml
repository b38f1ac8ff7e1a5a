# yaml-language-server: $schema=schema.json

Microsoft.NetApp/netAppAccounts:
  # A PUT would have to carry each directory's password, which no read shows.
  patch: [identity, tags, properties.activeDirectories, properties.encryption]
  source: ['@azure/arm-netapp 19.0.0']

Microsoft.NetApp/netAppAccounts/capacityPools:
  immutable: [properties.encryptionType]
  patch: [tags, properties.size, properties.qosType, properties.coolAccess]
  source: ['@azure/arm-netapp 19.0.0']

Microsoft.NetApp/netAppAccounts/capacityPools/volumes:
  patch:
    [
      tags,
      properties.usageThreshold,
      properties.exportPolicy,
      properties.throughputMibps,
      properties.unixPermissions,
      properties.snapshotDirectoryVisible,
      properties.coolAccess,
      properties.coolnessPeriod,
    ]
  source: ['@azure/arm-netapp 19.0.0']
