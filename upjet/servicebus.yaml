# yaml-language-server: $schema=schema.json
ServiceBusNamespace:
  kind: servicebus/Namespace
  fields:
    capacity: { to: sku.capacity, rename: &unlessZero { 0: null } }
    customerManagedKey:
      to: .encryption
      set: { keySource: Microsoft.KeyVault }
      fields:
        identityId: keyVaultProperties[0].identity.userAssignedIdentity
        infrastructureEncryptionEnabled: { to: requireInfrastructureEncryption, default: false }
        keyVaultKeyId:
          - {
              to: 'keyVaultProperties[0].keyVaultUri',
              match: &key '^(https://[^/]+/)keys/([^/]+)/?(.*)$',
              format: '{1}',
            }
          - { to: 'keyVaultProperties[0].keyName', match: *key, format: '{2}' }
          - { to: 'keyVaultProperties[0].keyVersion', match: *key, format: '{3}' }
    identity: { to: identity, fields: { identityIds: userAssignedIdentities, type: type } }
    localAuthEnabled: { to: .disableLocalAuth, as: not, default: true }
    location: location
    minimumTlsVersion: { to: .minimumTlsVersion, default: '1.2' }
    networkRuleSet:
      object: servicebus/NetworkRuleSet
      fields:
        defaultAction: { to: .defaultAction, default: Allow }
        ipRules: .ipRules[*].ipMask
        networkRules:
          to: .virtualNetworkRules
          each:
            ignoreMissingVnetServiceEndpoint: { to: ignoreMissingVnetServiceEndpoint, default: false }
            subnetId: subnet.id
        publicNetworkAccessEnabled: { to: .publicNetworkAccess, as: enabled, default: true }
        trustedServicesAllowed: { to: .trustedServiceAccessEnabled, default: false }
    premiumMessagingPartitions: { to: .premiumMessagingPartitions, rename: *unlessZero }
    publicNetworkAccessEnabled: { to: .publicNetworkAccess, as: enabled, default: true }
    sku: [sku.name, sku.tier]
    tags: tags
  status:
    endpoint: .serviceBusEndpoint
    identity: { to: identity, fields: { principalId: principalId, tenantId: tenantId } }

Queue:
  kind: servicebus/Queue
  parent: namespaceId
  fields:
    <<: &entity
      duplicateDetectionHistoryTimeWindow: { to: .duplicateDetectionHistoryTimeWindow, default: PT10M }
      expressEnabled: { to: .enableExpress, default: false, formerly: enableExpress }
      maxMessageSizeInKilobytes: { to: .maxMessageSizeInKilobytes, rename: *unlessZero }
      maxSizeInMegabytes: .maxSizeInMegabytes
      partitioningEnabled: { to: .enablePartitioning, default: false, formerly: enablePartitioning }
      requiresDuplicateDetection: { to: .requiresDuplicateDetection, default: false }
      status: &status { to: .status, default: Active }
    autoDeleteOnIdle: .autoDeleteOnIdle
    batchedOperationsEnabled: { to: .enableBatchedOperations, default: true, formerly: enableBatchedOperations }
    deadLetteringOnMessageExpiration: { to: .deadLetteringOnMessageExpiration, default: false }
    defaultMessageTtl: .defaultMessageTimeToLive
    forwardDeadLetteredMessagesTo: .forwardDeadLetteredMessagesTo
    forwardTo: .forwardTo
    lockDuration: { to: .lockDuration, default: PT1M }
    maxDeliveryCount: { to: .maxDeliveryCount, default: 10 }
    requiresSession: { to: .requiresSession, default: false }

Topic:
  kind: servicebus/Topic
  parent: namespaceId
  fields:
    <<: *entity
    autoDeleteOnIdle: { to: .autoDeleteOnIdle, default: &never P10675199DT2H48M5.4775807S }
    batchedOperationsEnabled: { to: .enableBatchedOperations, default: false, formerly: enableBatchedOperations }
    defaultMessageTtl: { to: .defaultMessageTimeToLive, default: *never }
    supportOrdering: { to: .supportOrdering, default: false }

Subscription:
  kind: servicebus/Subscription
  parent: topicId
  fields:
    autoDeleteOnIdle: { to: .autoDeleteOnIdle, default: *never }
    batchedOperationsEnabled: { to: .enableBatchedOperations, default: false, formerly: enableBatchedOperations }
    clientScopedSubscription: { ignore: it counts only with clientScopedSubscriptionEnabled }
    clientScopedSubscriptionEnabled: { refuse: azurerm gives such a subscription another name than its object's }
    deadLetteringOnFilterEvaluationError: { to: .deadLetteringOnFilterEvaluationExceptions, default: true }
    deadLetteringOnMessageExpiration: { to: .deadLetteringOnMessageExpiration, default: false }
    defaultMessageTtl: { to: .defaultMessageTimeToLive, default: *never }
    forwardDeadLetteredMessagesTo: .forwardDeadLetteredMessagesTo
    forwardTo: .forwardTo
    lockDuration: { to: .lockDuration, default: PT1M }
    maxDeliveryCount: .maxDeliveryCount
    requiresSession: { to: .requiresSession, default: false }
    status: *status

NamespaceAuthorizationRule:
  kind: servicebus/AuthorizationRule
  parent: namespaceId
  fields: &rights
    listen: { to: .rights, values: { true: Listen, false: null } }
    manage: { to: .rights, values: { true: Manage, false: null } }
    send: { to: .rights, values: { true: Send, false: null } }

QueueAuthorizationRule:
  kind: servicebus/QueueAuthorizationRule
  parent: queueId
  fields: *rights

TopicAuthorizationRule:
  kind: servicebus/TopicAuthorizationRule
  parent: topicId
  fields: *rights
