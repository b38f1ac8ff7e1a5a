# yaml-language-server: $schema=schema.json
RedisCache:
  kind: cache/Redis
  fields:
    accessKeysAuthenticationEnabled: { to: .disableAccessKeyAuthentication, as: not, default: true }
    capacity: .sku.capacity
    family: .sku.family
    identity: { to: identity, fields: { identityIds: userAssignedIdentities, type: type } }
    location: location
    minimumTlsVersion: { to: .minimumTlsVersion, default: '1.2' }
    nonSslPortEnabled: { to: .enableNonSslPort, default: false, formerly: enableNonSslPort }
    patchSchedule:
      object: cache/PatchSchedule
      to: .scheduleEntries
      each:
        dayOfWeek: dayOfWeek
        maintenanceWindow: { to: maintenanceWindow, default: PT5H }
        startHourUtc: { to: startHourUtc, default: 0 }
    privateStaticIpAddress: .staticIP
    publicNetworkAccessEnabled: { to: .publicNetworkAccess, as: enabled, default: true }
    redisConfiguration:
      to: .redisConfiguration
      fields:
        activeDirectoryAuthenticationEnabled: aad-enabled
        # Only the Premium tier takes the switches for backups, even when they are off.
        aofBackupEnabled: { to: aof-backup-enabled, when: &premium { skuName: Premium } }
        aofStorageConnectionString0: aof-storage-connection-string-0
        aofStorageConnectionString1: aof-storage-connection-string-1
        authenticationEnabled:
          { to: authnotrequired, values: { true: 'no', false: 'yes' }, default: true, when: subnetId }
        dataPersistenceAuthenticationMethod: preferred-data-persistence-auth-method
        maxfragmentationmemoryReserved: { to: maxfragmentationmemory-reserved, rename: &unlessZero { 0: null } }
        maxmemoryDelta: { to: maxmemory-delta, rename: *unlessZero }
        maxmemoryPolicy: { to: maxmemory-policy, default: volatile-lru }
        maxmemoryReserved: { to: maxmemory-reserved, rename: *unlessZero }
        notifyKeyspaceEvents: notify-keyspace-events
        rdbBackupEnabled: { to: rdb-backup-enabled, when: *premium }
        rdbBackupFrequency: { to: rdb-backup-frequency, rename: *unlessZero }
        rdbBackupMaxSnapshotCount: { to: rdb-backup-max-snapshot-count, rename: *unlessZero }
        rdbStorageConnectionString: rdb-storage-connection-string
        storageAccountSubscriptionId: storage-subscription-id
    redisVersion: { to: .redisVersion, default: '6' }
    replicasPerMaster: { to: .replicasPerMaster, rename: *unlessZero }
    replicasPerPrimary: { to: .replicasPerPrimary, rename: *unlessZero }
    shardCount: { to: .shardCount, rename: *unlessZero }
    skuName: .sku.name
    subnetId: .subnetId
    tags: tags
    tenantSettings: .tenantSettings
    zones: zones
  status:
    hostname: .hostName
    identity: { to: identity, fields: { principalId: principalId, tenantId: tenantId } }
    port: .port
    sslPort: .sslPort

RedisFirewallRule:
  kind: cache/FirewallRule
  parent: resourceGroupName/redisCacheName
  fields:
    endIp: .endIP
    startIp: .startIP

ManagedRedis:
  kind: cache/RedisEnterprise
  apiVersion: '2025-07-01'
  set: { .minimumTlsVersion: '1.2' }
  fields:
    customerManagedKey:
      to: .encryption.customerManagedKeyEncryption
      set: { keyEncryptionKeyIdentity.identityType: userAssignedIdentity }
      fields:
        keyVaultKeyId: { to: keyEncryptionKeyUrl, ref: keyvault/Key, yields: .keyUriWithVersion }
        userAssignedIdentityId: keyEncryptionKeyIdentity.userAssignedIdentityResourceId
    defaultDatabase:
      object: cache/Database
      name: default
      fields:
        accessKeysAuthenticationEnabled: { to: .accessKeysAuthentication, as: enabled, default: false }
        clientProtocol: { to: .clientProtocol, default: Encrypted }
        clusteringPolicy: { to: .clusteringPolicy, default: OSSCluster }
        evictionPolicy: { to: .evictionPolicy, default: VolatileLRU }
        geoReplicationGroupName:
          - .geoReplication.groupNickname
          # A group starts with the database itself, and others join it later.
          - { once: true, set: { '.geoReplication.linkedDatabases[*].id': '{$id}' } }
        module: { to: .modules, each: { args: args, name: name } }
        persistenceAppendOnlyFileBackupFrequency:
          { to: .persistence.aofFrequency, set: { .persistence.aofEnabled: true } }
        persistenceRedisDatabaseBackupFrequency:
          { to: .persistence.rdbFrequency, set: { .persistence.rdbEnabled: true } }
    highAvailabilityEnabled: { to: .highAvailability, as: enabled, default: true }
    identity: { to: identity, fields: { identityIds: userAssignedIdentities, type: type } }
    location: location
    publicNetworkAccess: { to: .publicNetworkAccess, default: Enabled }
    skuName: sku.name
    tags: tags
  status:
    hostname: .hostName
