# yaml-language-server: $schema=schema.json
FlexibleServer:
  kind: dbforpostgresql/FlexibleServer
  fields:
    administratorLogin: .administratorLogin
    administratorPassword: { to: .administratorLoginPassword, generate: autoGeneratePassword }
    administratorPasswordWo: .administratorLoginPassword
    administratorPasswordWoVersion: { ignore: a changed Secret is noticed }
    authentication:
      to: .authConfig
      fields:
        activeDirectoryAuthEnabled: { to: activeDirectoryAuth, as: enabled, default: false }
        passwordAuthEnabled: { to: passwordAuth, as: enabled, default: true }
        tenantId: tenantId
    autoGeneratePassword: { ignore: the reference to the password says so }
    autoGrowEnabled: { to: .storage.autoGrow, as: enabled, default: false }
    backupRetentionDays: .backup.backupRetentionDays
    cluster: { to: .cluster, fields: { defaultDatabaseName: defaultDatabaseName, size: clusterSize } }
    createMode: { to: .createMode, rename: { Update: null } }
    customerManagedKey:
      to: .dataEncryption
      set: { type: AzureKeyVault }
      fields:
        geoBackupKeyVaultKeyId: { to: geoBackupKeyURI, ref: keyvault/Key, yields: .keyUriWithVersion }
        geoBackupUserAssignedIdentityId: geoBackupUserAssignedIdentityId
        keyVaultKeyId: { to: primaryKeyURI, ref: keyvault/Key, yields: .keyUriWithVersion }
        primaryUserAssignedIdentityId: primaryUserAssignedIdentityId
    delegatedSubnetId: .network.delegatedSubnetResourceId
    geoRedundantBackupEnabled: { to: .backup.geoRedundantBackup, as: enabled, default: false }
    highAvailability:
      to: .highAvailability
      default: {}
      fields: { mode: { to: mode, default: Disabled }, standbyAvailabilityZone: standbyAvailabilityZone }
    identity: { to: identity, fields: { identityIds: userAssignedIdentities, type: type } }
    location: location
    maintenanceWindow:
      to: .maintenanceWindow
      set: { customWindow: Enabled }
      fields:
        dayOfWeek: { to: dayOfWeek, default: 0 }
        startHour: { to: startHour, default: 0 }
        startMinute: { to: startMinute, default: 0 }
    pointInTimeRestoreTimeInUtc: .pointInTimeUTC
    privateDnsZoneId: .network.privateDnsZoneArmResourceId
    publicNetworkAccessEnabled: { to: .network.publicNetworkAccess, as: enabled, default: true }
    replicationRole: .replicationRole
    skuName:
      - { to: sku.name, match: '^[A-Z]+_(.+)$', format: '{1}' }
      - { to: sku.tier, match: '^([A-Z]+)_', values: { B: Burstable, GP: GeneralPurpose, MO: MemoryOptimized } }
    sourceServerId: .sourceServerResourceId
    storageMb:
      - { to: .storage.storageSizeGB, times: 0.0009765625 } # 1/1024
      - { to: .storage.storageSizeGB, times: 0.0009765625, initial: 32768, unless: sourceServerId }
    storageTier: .storage.tier
    tags: tags
    version: .version
    zone: .availabilityZone
  status:
    fqdn: .fullyQualifiedDomainName
    identity: { to: identity, fields: { principalId: principalId, tenantId: tenantId } }

FlexibleServerActiveDirectoryAdministrator:
  kind: dbforpostgresql/Administrator
  parent: resourceGroupName/serverName
  name: '{objectId}'
  fields:
    principalName: .principalName
    principalType: .principalType
    tenantId: .tenantId

FlexibleServerConfiguration:
  kind: dbforpostgresql/Configuration
  parent: serverId
  name: '{name}'
  fields:
    value: .value

FlexibleServerDatabase:
  kind: dbforpostgresql/Database
  parent: serverId
  fields:
    charset: { to: .charset, default: UTF8 }
    collation: { to: .collation, default: en_US.utf8 }

FlexibleServerFirewallRule:
  kind: dbforpostgresql/FirewallRule
  parent: serverId
  fields:
    endIpAddress: .endIpAddress
    startIpAddress: .startIpAddress

Server: &retired
  refuse: Azure has retired PostgreSQL Single Server
ActiveDirectoryAdministrator: *retired
Configuration: *retired
Database: *retired
FirewallRule: *retired
ServerKey: *retired
VirtualNetworkRule: *retired
