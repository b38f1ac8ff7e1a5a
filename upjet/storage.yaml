# yaml-language-server: $schema=schema.json
Account:
  kind: storage/StorageAccount
  fields:
    accessTier: .accessTier
    accountKind: { to: kind, default: StorageV2 }
    accountReplicationType:
      &sku { to: sku.name, format: '{accountTier}_{accountReplicationType}', unless: provisionedBillingModelVersion }
    accountTier: *sku
    allowNestedItemsToBePublic: { to: .allowBlobPublicAccess, default: true }
    allowedCopyScope: .allowedCopyScope
    azureFilesAuthentication:
      to: .azureFilesIdentityBasedAuthentication
      fields:
        activeDirectory:
          to: activeDirectoryProperties
          fields:
            domainGuid: domainGuid
            domainName: domainName
            domainSid: domainSid
            forestName: forestName
            netbiosDomainName: netBiosDomainName
            storageSid: azureStorageSid
        defaultShareLevelPermission: { to: defaultSharePermission, default: None }
        directoryType: directoryServiceOptions
    blobProperties:
      object: storage/BlobService
      fields:
        changeFeedEnabled: { to: .changeFeed.enabled, default: false }
        changeFeedRetentionInDays: { to: .changeFeed.retentionInDays, rename: { 0: null } }
        containerDeleteRetentionPolicy:
          to: .containerDeleteRetentionPolicy
          set: { enabled: true }
          fields: { days: { to: days, default: 7 } }
        corsRule: &cors
          to: .cors.corsRules
          each:
            allowedHeaders: allowedHeaders
            allowedMethods: allowedMethods
            allowedOrigins: allowedOrigins
            exposedHeaders: exposedHeaders
            maxAgeInSeconds: maxAgeInSeconds
        defaultServiceVersion: .defaultServiceVersion
        deleteRetentionPolicy:
          to: .deleteRetentionPolicy
          set: { enabled: true }
          fields:
            days: { to: days, default: 7 }
            permanentDeleteEnabled: { to: allowPermanentDelete, default: false }
        lastAccessTimeEnabled: .lastAccessTimeTrackingPolicy.enable
        restorePolicy: { to: .restorePolicy, set: { enabled: true }, fields: { days: days } }
        versioningEnabled: { to: .isVersioningEnabled, default: false }
    crossTenantReplicationEnabled: { to: .allowCrossTenantReplication, default: false }
    customDomain: { to: .customDomain, fields: { name: name, useSubdomain: useSubDomainName } }
    customerManagedKey:
      to: .encryption
      set: { keySource: Microsoft.Keyvault }
      fields:
        keyVaultKeyId: &key
          - {
              to: keyvaultproperties.keyvaulturi,
              match: &keyId '^(https://[^/]+/)keys/([^/]+)/?([^/]*)$',
              format: '{1}',
            }
          - { to: keyvaultproperties.keyname, match: *keyId, format: '{2}' }
          - { to: keyvaultproperties.keyversion, match: *keyId, format: '{3}' }
        managedHsmKeyId: *key
        userAssignedIdentityId: identity.userAssignedIdentity
    defaultToOauthAuthentication: { to: .defaultToOAuthAuthentication, default: false }
    dnsEndpointType: { to: .dnsEndpointType, initial: Standard }
    edgeZone: { to: extendedLocation.name, set: { extendedLocation.type: EdgeZone } }
    httpsTrafficOnlyEnabled: { to: .supportsHttpsTrafficOnly, default: true, formerly: enableHttpsTrafficOnly }
    identity: { to: identity, fields: { type: type, identityIds: userAssignedIdentities } }
    immutabilityPolicy:
      to: .immutableStorageWithVersioning
      set: { enabled: true }
      fields:
        allowProtectedAppendWrites: immutabilityPolicy.allowProtectedAppendWrites
        periodSinceCreationInDays: immutabilityPolicy.immutabilityPeriodSinceCreationInDays
        state: immutabilityPolicy.state
    infrastructureEncryptionEnabled:
      { to: .encryption.requireInfrastructureEncryption, values: { true: true, false: null } }
    isHnsEnabled: .isHnsEnabled
    largeFileShareEnabled: { to: .largeFileSharesState, values: { true: Enabled, false: null } }
    localUserEnabled: { to: .isLocalUserEnabled, default: true }
    location: location
    minTlsVersion: { to: .minimumTlsVersion, default: TLS1_2 }
    networkRules:
      to: .networkAcls
      fields: &networkRules
        bypass: { to: bypass, join: ', ' }
        defaultAction: defaultAction
        ipRules: ipRules[*].value
        privateLinkAccess:
          to: resourceAccessRules
          each:
            endpointResourceId: [resourceId, { unless: endpointTenantId, set: { tenantId: '{$tenant}' } }]
            endpointTenantId: tenantId
        virtualNetworkSubnetIds: virtualNetworkRules[*].id
    nfsv3Enabled: .isNfsV3Enabled
    provisionedBillingModelVersion:
      to: sku.name
      format: '{accountTier}{}_{accountReplicationType}'
    publicNetworkAccessEnabled: { to: .publicNetworkAccess, as: enabled, default: true }
    queueEncryptionKeyType: { to: .encryption.services.queue.keyType, rename: { Service: null } }
    queueProperties:
      object: storage/QueueService
      fields:
        corsRule: *cors
        hourMetrics: &analytics { refuse: 'Storage Analytics is set in the account itself, which ARM does not reach' }
        logging: *analytics
        minuteMetrics: *analytics
    routing:
      to: .routingPreference
      fields:
        choice: { to: routingChoice, default: MicrosoftRouting }
        publishInternetEndpoints: { to: publishInternetEndpoints, default: false }
        publishMicrosoftEndpoints: { to: publishMicrosoftEndpoints, default: false }
    sasPolicy:
      to: .sasPolicy
      fields:
        expirationAction: { to: expirationAction, default: Log }
        expirationPeriod: sasExpirationPeriod
    sftpEnabled: .isSftpEnabled
    shareProperties:
      object: storage/FileService
      fields:
        corsRule: *cors
        retentionPolicy:
          to: .shareDeleteRetentionPolicy
          set: { enabled: true }
          fields: { days: { to: days, default: 7 } }
        smb:
          to: .protocolSettings.smb
          fields:
            authenticationTypes: { to: authenticationMethods, join: ; }
            channelEncryptionType: { to: channelEncryption, join: ; }
            kerberosTicketEncryptionType: { to: kerberosTicketEncryption, join: ; }
            multichannelEnabled: { to: multichannel.enabled, when: { accountTier: Premium } }
            versions: { to: versions, join: ; }
    sharedAccessKeyEnabled: { to: .allowSharedKeyAccess, default: true }
    staticWebsite:
      object: storage/BlobService
      to: .staticWebsite
      set: { enabled: true }
      fields: { error404Document: errorDocument404Path, indexDocument: indexDocument }
    tableEncryptionKeyType: { to: .encryption.services.table.keyType, rename: { Service: null } }
    tags: tags
  status:
    identity: { to: identity, fields: { principalId: principalId, tenantId: tenantId } }
    primaryBlobEndpoint: .primaryEndpoints.blob
    primaryBlobInternetEndpoint: .primaryEndpoints.internetEndpoints.blob
    primaryBlobMicrosoftEndpoint: .primaryEndpoints.microsoftEndpoints.blob
    primaryDfsEndpoint: .primaryEndpoints.dfs
    primaryDfsInternetEndpoint: .primaryEndpoints.internetEndpoints.dfs
    primaryDfsMicrosoftEndpoint: .primaryEndpoints.microsoftEndpoints.dfs
    primaryFileEndpoint: .primaryEndpoints.file
    primaryFileInternetEndpoint: .primaryEndpoints.internetEndpoints.file
    primaryFileMicrosoftEndpoint: .primaryEndpoints.microsoftEndpoints.file
    primaryQueueEndpoint: .primaryEndpoints.queue
    primaryQueueMicrosoftEndpoint: .primaryEndpoints.microsoftEndpoints.queue
    primaryTableEndpoint: .primaryEndpoints.table
    primaryTableMicrosoftEndpoint: .primaryEndpoints.microsoftEndpoints.table
    primaryWebEndpoint: .primaryEndpoints.web
    primaryWebInternetEndpoint: .primaryEndpoints.internetEndpoints.web
    primaryWebMicrosoftEndpoint: .primaryEndpoints.microsoftEndpoints.web
    primaryLocation: .primaryLocation
    secondaryBlobEndpoint: .secondaryEndpoints.blob
    secondaryBlobInternetEndpoint: .secondaryEndpoints.internetEndpoints.blob
    secondaryBlobMicrosoftEndpoint: .secondaryEndpoints.microsoftEndpoints.blob
    secondaryDfsEndpoint: .secondaryEndpoints.dfs
    secondaryDfsInternetEndpoint: .secondaryEndpoints.internetEndpoints.dfs
    secondaryDfsMicrosoftEndpoint: .secondaryEndpoints.microsoftEndpoints.dfs
    secondaryFileEndpoint: .secondaryEndpoints.file
    secondaryFileInternetEndpoint: .secondaryEndpoints.internetEndpoints.file
    secondaryFileMicrosoftEndpoint: .secondaryEndpoints.microsoftEndpoints.file
    secondaryQueueEndpoint: .secondaryEndpoints.queue
    secondaryQueueMicrosoftEndpoint: .secondaryEndpoints.microsoftEndpoints.queue
    secondaryTableEndpoint: .secondaryEndpoints.table
    secondaryTableMicrosoftEndpoint: .secondaryEndpoints.microsoftEndpoints.table
    secondaryWebEndpoint: .secondaryEndpoints.web
    secondaryWebInternetEndpoint: .secondaryEndpoints.internetEndpoints.web
    secondaryWebMicrosoftEndpoint: .secondaryEndpoints.microsoftEndpoints.web
    secondaryLocation: .secondaryLocation

AccountNetworkRules:
  kind: storage/StorageAccount
  partOf: storageAccountId
  to: .networkAcls
  fields: *networkRules

Container:
  kind: storage/Container
  parent: &account [storageAccountId, storageAccountName]
  fields:
    containerAccessType:
      { to: .publicAccess, values: { private: None, blob: Blob, container: Container }, default: private }
    defaultEncryptionScope: .defaultEncryptionScope
    encryptionScopeOverrideEnabled:
      { to: .denyEncryptionScopeOverride, as: not, default: true, when: defaultEncryptionScope }
    metadata: .metadata
  status:
    hasImmutabilityPolicy: .hasImmutabilityPolicy
    hasLegalHold: .hasLegalHold
    resourceManagerId: id

ManagementPolicy:
  kind: storage/ManagementPolicy
  parent: storageAccountId
  fields:
    rule:
      to: .policy.rules
      set: { type: Lifecycle }
      each:
        actions:
          to: definition.actions
          fields:
            baseBlob:
              to: baseBlob
              fields:
                autoTierToHotFromCoolEnabled: { to: enableAutoTierToHotFromCool, rename: { false: null } }
                deleteAfterDaysSinceCreationGreaterThan:
                  { to: delete.daysAfterCreationGreaterThan, rename: &never { -1: null } }
                deleteAfterDaysSinceLastAccessTimeGreaterThan:
                  { to: delete.daysAfterLastAccessTimeGreaterThan, rename: *never }
                deleteAfterDaysSinceModificationGreaterThan:
                  { to: delete.daysAfterModificationGreaterThan, rename: *never }
                tierToArchiveAfterDaysSinceCreationGreaterThan:
                  { to: tierToArchive.daysAfterCreationGreaterThan, rename: *never }
                tierToArchiveAfterDaysSinceLastAccessTimeGreaterThan:
                  { to: tierToArchive.daysAfterLastAccessTimeGreaterThan, rename: *never }
                tierToArchiveAfterDaysSinceLastTierChangeGreaterThan:
                  { to: tierToArchive.daysAfterLastTierChangeGreaterThan, rename: *never }
                tierToArchiveAfterDaysSinceModificationGreaterThan:
                  { to: tierToArchive.daysAfterModificationGreaterThan, rename: *never }
                tierToColdAfterDaysSinceCreationGreaterThan:
                  { to: tierToCold.daysAfterCreationGreaterThan, rename: *never }
                tierToColdAfterDaysSinceLastAccessTimeGreaterThan:
                  { to: tierToCold.daysAfterLastAccessTimeGreaterThan, rename: *never }
                tierToColdAfterDaysSinceModificationGreaterThan:
                  { to: tierToCold.daysAfterModificationGreaterThan, rename: *never }
                tierToCoolAfterDaysSinceCreationGreaterThan:
                  { to: tierToCool.daysAfterCreationGreaterThan, rename: *never }
                tierToCoolAfterDaysSinceLastAccessTimeGreaterThan:
                  { to: tierToCool.daysAfterLastAccessTimeGreaterThan, rename: *never }
                tierToCoolAfterDaysSinceModificationGreaterThan:
                  { to: tierToCool.daysAfterModificationGreaterThan, rename: *never }
            snapshot:
              to: snapshot
              fields:
                <<: &older
                  changeTierToArchiveAfterDaysSinceCreation:
                    { to: tierToArchive.daysAfterCreationGreaterThan, rename: *never }
                  changeTierToCoolAfterDaysSinceCreation:
                    { to: tierToCool.daysAfterCreationGreaterThan, rename: *never }
                  tierToArchiveAfterDaysSinceLastTierChangeGreaterThan:
                    { to: tierToArchive.daysAfterLastTierChangeGreaterThan, rename: *never }
                  tierToColdAfterDaysSinceCreationGreaterThan:
                    { to: tierToCold.daysAfterCreationGreaterThan, rename: *never }
                deleteAfterDaysSinceCreationGreaterThan: { to: delete.daysAfterCreationGreaterThan, rename: *never }
            version:
              to: version
              fields:
                <<: *older
                deleteAfterDaysSinceCreation: { to: delete.daysAfterCreationGreaterThan, rename: *never }
        enabled: enabled
        filters:
          to: definition.filters
          fields:
            blobTypes: blobTypes
            matchBlobIndexTag:
              to: blobIndexMatch
              each: { name: name, operation: { to: op, default: == }, value: value }
            prefixMatch: prefixMatch
        name: name

Queue:
  kind: storage/Queue
  parent: *account
  fields:
    metadata: .metadata
  status:
    resourceManagerId: id

Share:
  kind: storage/Share
  parent: *account
  fields:
    accessTier: .accessTier
    acl:
      to: .signedIdentifiers
      each:
        accessPolicy: { to: accessPolicy, fields: { expiry: expiryTime, permissions: permission, start: startTime } }
        id: id
    enabledProtocol: { to: .enabledProtocols, initial: SMB }
    metadata: .metadata
    quota: .shareQuota
  status:
    resourceManagerId: id
