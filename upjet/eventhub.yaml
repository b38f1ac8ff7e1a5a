# yaml-language-server: $schema=schema.json
EventHubNamespace:
  kind: eventhub/Namespace
  fields:
    autoInflateEnabled: { to: .isAutoInflateEnabled, default: false }
    capacity: { to: sku.capacity, default: 1 }
    dedicatedClusterId: .clusterArmId
    identity: { to: identity, fields: { identityIds: userAssignedIdentities, type: type } }
    localAuthenticationEnabled: { to: .disableLocalAuth, as: not, default: true }
    location: location
    maximumThroughputUnits: .maximumThroughputUnits
    minimumTlsVersion: { to: .minimumTlsVersion, default: '1.2' }
    networkRulesets:
      object: eventhub/NetworkRuleSet
      # The Basic tier has no rules, though upjet writes an empty set into its spec.
      unless: { sku: Basic }
      fields:
        defaultAction: .defaultAction
        ipRule: { to: .ipRules, each: { action: { to: action, default: Allow }, ipMask: ipMask } }
        publicNetworkAccessEnabled: { to: .publicNetworkAccess, as: enabled, default: true }
        trustedServiceAccessEnabled: { to: .trustedServiceAccessEnabled, default: false }
        virtualNetworkRule:
          to: .virtualNetworkRules
          each:
            ignoreMissingVirtualNetworkServiceEndpoint: { to: ignoreMissingVnetServiceEndpoint, default: false }
            subnetId: subnet.id
    publicNetworkAccessEnabled: { to: .publicNetworkAccess, as: enabled, default: true }
    sku: [sku.name, sku.tier]
    tags: tags
  status:
    identity: { to: identity, fields: { principalId: principalId, tenantId: tenantId } }

EventHub:
  kind: eventhub/EventHub
  parent: [namespaceId, resourceGroupName/namespaceName]
  fields:
    captureDescription:
      to: .captureDescription
      fields:
        destination:
          to: destination
          fields:
            archiveNameFormat: .archiveNameFormat
            blobContainerName: .blobContainer
            name: name
            storageAccountId: { to: .storageAccountResourceId, ref: storage/StorageAccount }
            storageAuthenticationId: identity.userAssignedIdentity
            storageAuthenticationType: { to: identity.type, rename: { StorageSAS: null } }
        enabled: enabled
        encoding: encoding
        intervalInSeconds: { to: intervalInSeconds, default: 300 }
        sizeLimitInBytes: { to: sizeLimitInBytes, default: 314572800 }
        skipEmptyArchives: { to: skipEmptyArchives, default: false }
    messageRetention: { to: .messageRetentionInDays, unless: retentionDescription }
    partitionCount: .partitionCount
    retentionDescription:
      to: .retentionDescription
      fields:
        cleanupPolicy: cleanupPolicy
        retentionTimeInHours: { to: retentionTimeInHours, when: { cleanupPolicy: Delete } }
        tombstoneRetentionTimeInHours: { to: tombstoneRetentionTimeInHours, unless: { cleanupPolicy: Delete } }
    status: { to: .status, default: Active }
  status:
    partitionIds: .partitionIds

ConsumerGroup:
  kind: eventhub/ConsumerGroup
  parent: resourceGroupName/namespaceName/eventhubName
  fields:
    userMetadata: .userMetadata

AuthorizationRule:
  kind: eventhub/EventHubAuthorizationRule
  parent: resourceGroupName/namespaceName/eventhubName
  fields: &rights
    listen: { to: .rights, values: { true: Listen, false: null } }
    manage: { to: .rights, values: { true: Manage, false: null } }
    send: { to: .rights, values: { true: Send, false: null } }

NamespaceAuthorizationRule:
  kind: eventhub/AuthorizationRule
  parent: resourceGroupName/namespaceName
  fields: *rights
