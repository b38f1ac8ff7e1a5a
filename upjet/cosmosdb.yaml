# yaml-language-server: $schema=schema.json
Account:
  kind: documentdb/DatabaseAccount
  fields:
    accessKeyMetadataWritesEnabled: { to: .disableKeyBasedMetadataWriteAccess, as: not, default: true }
    analyticalStorage: { fields: { schemaType: .analyticalStorageConfiguration.schemaType } }
    analyticalStorageEnabled: { to: .enableAnalyticalStorage, default: false }
    automaticFailoverEnabled: { to: .enableAutomaticFailover, default: false, formerly: enableAutomaticFailover }
    backup:
      to: .backupPolicy
      fields:
        intervalInMinutes: { to: periodicModeProperties.backupIntervalInMinutes, when: &periodic { type: Periodic } }
        retentionInHours: { to: periodicModeProperties.backupRetentionIntervalInHours, when: *periodic }
        storageRedundancy: { to: periodicModeProperties.backupStorageRedundancy, when: *periodic }
        tier: continuousModeProperties.tier
        type: type
    burstCapacityEnabled: { to: .enableBurstCapacity, default: false }
    capabilities: { to: .capabilities, each: { name: name } }
    capacity: { fields: { totalThroughputLimit: .capacity.totalThroughputLimit } }
    consistencyPolicy:
      to: .consistencyPolicy
      fields:
        consistencyLevel: defaultConsistencyLevel
        # At any other level, Azure puts its own values in their place.
        maxIntervalInSeconds:
          { to: maxIntervalInSeconds, default: 5, when: &bounded { consistencyLevel: BoundedStaleness } }
        maxStalenessPrefix: { to: maxStalenessPrefix, default: 100, when: *bounded }
    corsRule:
      to: .cors
      each:
        allowedHeaders: { to: allowedHeaders, join: ',' }
        allowedMethods: { to: allowedMethods, join: ',' }
        allowedOrigins: { to: allowedOrigins, join: ',' }
        exposedHeaders: { to: exposedHeaders, join: ',' }
        maxAgeInSeconds: maxAgeInSeconds
    createMode: .createMode
    defaultIdentityType: { to: .defaultIdentity, default: FirstPartyIdentity }
    freeTierEnabled: { to: .enableFreeTier, default: false, formerly: enableFreeTier }
    geoLocation:
      to: .locations
      each:
        failoverPriority: failoverPriority
        location: { to: locationName, as: location }
        zoneRedundant: { to: isZoneRedundant, default: false }
    identity: { to: identity, fields: { identityIds: userAssignedIdentities, type: type } }
    ipRangeFilter: .ipRules[*].ipAddressOrRange
    isVirtualNetworkFilterEnabled: { to: .isVirtualNetworkFilterEnabled, default: false }
    keyVaultKeyId: { to: .keyVaultKeyUri, ref: keyvault/Key, yields: .keyUri }
    kind: { to: kind, default: GlobalDocumentDB }
    localAuthenticationDisabled: .disableLocalAuth
    localAuthenticationEnabled: { to: .disableLocalAuth, as: not, default: true }
    location: location
    managedHsmKeyId: .keyVaultKeyUri
    minimalTlsVersion: { to: .minimalTlsVersion, default: Tls12 }
    mongoServerVersion: .apiProperties.serverVersion
    multipleWriteLocationsEnabled:
      { to: .enableMultipleWriteLocations, default: false, formerly: enableMultipleWriteLocations }
    networkAclBypassForAzureServices:
      { to: .networkAclBypass, values: { true: AzureServices, false: None }, default: false }
    networkAclBypassIds: .networkAclBypassResourceIds
    offerType: .databaseAccountOfferType
    partitionMergeEnabled: { to: .enablePartitionMerge, default: false }
    publicNetworkAccessEnabled: { to: .publicNetworkAccess, as: enabled, default: true }
    restore:
      to: .restoreParameters
      set: { restoreMode: PointInTime }
      fields:
        database: { to: databasesToRestore, each: { collectionNames: collectionNames, name: databaseName } }
        gremlinDatabase: { to: gremlinDatabasesToRestore, each: { graphNames: graphNames, name: databaseName } }
        restoreTimestampInUtc: restoreTimestampInUtc
        sourceCosmosdbAccountId: restoreSource
        tablesToRestore: tablesToRestore
    tags: tags
    virtualNetworkRule:
      to: .virtualNetworkRules
      each: { id: id, ignoreMissingVnetServiceEndpoint: { to: ignoreMissingVNetServiceEndpoint, default: false } }
  status:
    endpoint: .documentEndpoint
    identity: { to: identity, fields: { principalId: principalId, tenantId: tenantId } }

SQLDatabase:
  kind: documentdb/SqlDatabase
  parent: resourceGroupName/accountName
  set: &named { .resource.id: '{$name}' }
  fields: &throughput
    autoscaleSettings: { fields: { maxThroughput: .options.autoscaleSettings.maxThroughput } }
    # upjet writes the present throughput into the spec even where Azure scales it.
    throughput: { to: .options.throughput, unless: autoscaleSettings }

MongoDatabase:
  kind: documentdb/MongodbDatabase
  parent: resourceGroupName/accountName
  set: *named
  fields: *throughput

SQLContainer:
  kind: documentdb/Container
  parent: resourceGroupName/accountName/databaseName
  set: *named
  fields:
    <<: *throughput
    analyticalStorageTtl: { to: .resource.analyticalStorageTtl, rename: &unlessZero { 0: null } }
    conflictResolutionPolicy:
      to: .resource.conflictResolutionPolicy
      fields:
        conflictResolutionPath: conflictResolutionPath
        conflictResolutionProcedure: conflictResolutionProcedure
        mode: mode
    defaultTtl: { to: .resource.defaultTtl, rename: *unlessZero }
    indexingPolicy:
      to: .resource.indexingPolicy
      fields:
        # Each is itself a list.
        compositeIndex: { to: compositeIndexes, each: { index: { to: '', each: { order: order, path: path } } } }
        excludedPath: { to: excludedPaths, each: { path: path } }
        includedPath: { to: includedPaths, each: { path: path } }
        indexingMode: { to: indexingMode, default: consistent }
        spatialIndex:
          to: spatialIndexes
          set: { types: [LineString, MultiPolygon, Point, Polygon] }
          each: { path: path }
    partitionKeyKind: { to: .resource.partitionKey.kind, default: Hash }
    partitionKeyPaths: { to: .resource.partitionKey.paths, formerly: partitionKeyPath }
    partitionKeyVersion: { to: .resource.partitionKey.version, rename: *unlessZero }
    uniqueKey: { to: .resource.uniqueKeyPolicy.uniqueKeys, each: { paths: paths } }

SQLRoleDefinition:
  kind: documentdb/SqlRoleDefinition
  parent: resourceGroupName/accountName
  name: '{roleDefinitionId}'
  fields:
    assignableScopes: { to: .assignableScopes, ref: documentdb/DatabaseAccount }
    name: .roleName
    permissions: { to: .permissions, each: { dataActions: dataActions } }
    type: { to: .type, default: CustomRole }

SQLRoleAssignment:
  kind: documentdb/SqlRoleAssignment
  parent: resourceGroupName/accountName
  name: '{name}'
  fields:
    principalId: { to: .principalId, ref: managedidentity/UserAssignedIdentity, yields: .principalId }
    roleDefinitionId: { to: .roleDefinitionId, ref: documentdb/SqlRoleDefinition }
    scope: { to: .scope, ref: documentdb/DatabaseAccount }
