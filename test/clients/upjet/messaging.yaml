apiVersion: servicebus.azure.m.upbound.io/v1beta1
kind: ServiceBusNamespace
metadata: { name: shop-bus }
spec:
  forProvider:
    resourceGroupName: shop
    location: West Europe
    tags: { team: shop }
    sku: Premium
    capacity: 2
    premiumMessagingPartitions: 1
    localAuthEnabled: false
    identity: { type: SystemAssigned }
    networkRuleSet: { defaultAction: Deny, trustedServicesAllowed: true, ipRules: [203.0.113.0/24] }
---
apiVersion: servicebus.azure.m.upbound.io/v1beta1
kind: NamespaceAuthorizationRule
metadata: { name: sender }
spec:
  forProvider:
    namespaceIdRef: { name: shop-bus }
    send: true
    listen: true
---
apiVersion: servicebus.azure.m.upbound.io/v1beta1
kind: Queue
metadata: { name: orders }
spec:
  forProvider:
    namespaceIdRef: { name: shop-bus }
    lockDuration: PT2M
    maxDeliveryCount: 5
    maxSizeInMegabytes: 2048
    maxMessageSizeInKilobytes: 2048
    defaultMessageTtl: P1D
    requiresSession: true
    requiresDuplicateDetection: true
    deadLetteringOnMessageExpiration: true
---
apiVersion: servicebus.azure.m.upbound.io/v1beta1
kind: Topic
metadata: { name: events }
spec:
  forProvider:
    namespaceIdRef: { name: shop-bus }
    supportOrdering: true
    batchedOperationsEnabled: true
    autoDeleteOnIdle: P30D
    maxSizeInMegabytes: 2048
---
apiVersion: servicebus.azure.m.upbound.io/v1beta1
kind: Subscription
metadata: { name: billing }
spec:
  forProvider:
    topicIdRef: { name: events }
    maxDeliveryCount: 3
    forwardTo: orders
    deadLetteringOnFilterEvaluationError: false
---
apiVersion: eventhub.azure.m.upbound.io/v1beta1
kind: EventHubNamespace
metadata: { name: shop-hubs }
spec:
  forProvider:
    resourceGroupName: shop
    location: West Europe
    sku: Standard
    capacity: 2
    autoInflateEnabled: true
    maximumThroughputUnits: 4
    networkRulesets:
      - { defaultAction: Deny, trustedServiceAccessEnabled: true, ipRule: [{ ipMask: 203.0.113.0/24 }] }
---
apiVersion: eventhub.azure.m.upbound.io/v1beta1
kind: EventHub
metadata: { name: clicks }
spec:
  forProvider:
    namespaceIdRef: { name: shop-hubs }
    partitionCount: 4
    messageRetention: 2
    captureDescription:
      enabled: true
      encoding: Avro
      destination:
        name: EventHubArchive.AzureBlockBlob
        archiveNameFormat: '{Namespace}/{EventHub}/{PartitionId}/{Year}/{Month}/{Day}/{Hour}/{Minute}/{Second}'
        blobContainerName: images
        storageAccountId: /subscriptions/SUBSCRIPTION/resourceGroups/shop/providers/Microsoft.Storage/storageAccounts/shopassets
---
apiVersion: eventhub.azure.m.upbound.io/v1beta1
kind: ConsumerGroup
metadata: { name: reports }
spec:
  forProvider:
    resourceGroupName: shop
    namespaceNameRef: { name: shop-hubs }
    eventhubNameRef: { name: clicks }
    userMetadata: nightly
---
apiVersion: eventhub.azure.m.upbound.io/v1beta1
kind: AuthorizationRule
metadata: { name: reader }
spec:
  forProvider:
    resourceGroupName: shop
    namespaceNameRef: { name: shop-hubs }
    eventhubNameRef: { name: clicks }
    listen: true
---
apiVersion: eventgrid.azure.m.upbound.io/v1beta1
kind: Topic
metadata: { name: shop-grid }
spec:
  forProvider:
    resourceGroupName: shop
    location: West Europe
    localAuthEnabled: false
    inputSchema: CustomEventSchema
    inputMappingFields: { id: key, subject: about }
    inputMappingDefaultValues: { eventType: order, subject: none }
    inboundIpRule: [{ ipMask: 203.0.113.0/24, action: Allow }]
---
apiVersion: eventgrid.azure.m.upbound.io/v1beta1
kind: SystemTopic
metadata: { name: blobs }
spec:
  forProvider:
    resourceGroupName: shop
    location: West Europe
    sourceResourceIdRef: { name: shopassets }
    topicType: Microsoft.Storage.StorageAccounts
---
apiVersion: eventgrid.azure.m.upbound.io/v1beta1
kind: EventSubscription
metadata: { name: uploads }
spec:
  forProvider:
    name: uploads
    scope: /subscriptions/SUBSCRIPTION/resourceGroups/shop
    labels: [shop]
    includedEventTypes: [Microsoft.Resources.ResourceWriteSuccess]
    storageQueueEndpoint:
      { storageAccountIdRef: { name: shopassets }, queueName: uploads, queueMessageTimeToLiveInSeconds: 600 }
    retryPolicy: { eventTimeToLive: 60, maxDeliveryAttempts: 5 }
    subjectFilter: { subjectEndsWith: .png, caseSensitive: true }
    advancedFilter:
      numberInRange: [{ key: data.size, values: [[1, 10]] }]
