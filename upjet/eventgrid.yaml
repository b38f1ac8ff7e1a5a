# yaml-language-server: $schema=schema.json
Topic:
  kind: eventgrid/Topic
  fields:
    identity: { to: identity, fields: { identityIds: userAssignedIdentities, type: type } }
    inboundIpRule: { to: .inboundIpRules, each: { action: { to: action, default: Allow }, ipMask: ipMask } }
    inputMappingDefaultValues:
      to: .inputSchemaMapping
      set: { inputSchemaMappingType: Json }
      fields:
        dataVersion: .dataVersion.defaultValue
        eventType: .eventType.defaultValue
        subject: .subject.defaultValue
    inputMappingFields:
      to: .inputSchemaMapping
      set: { inputSchemaMappingType: Json }
      fields:
        dataVersion: .dataVersion.sourceField
        eventTime: .eventTime.sourceField
        eventType: .eventType.sourceField
        id: .id.sourceField
        subject: .subject.sourceField
        topic: .topic.sourceField
    inputSchema: { to: .inputSchema, default: EventGridSchema }
    localAuthEnabled: { to: .disableLocalAuth, as: not, default: true }
    location: location
    publicNetworkAccessEnabled: { to: .publicNetworkAccess, as: enabled, default: true }
    tags: tags
  status:
    endpoint: .endpoint
    identity: { to: identity, fields: { principalId: principalId, tenantId: tenantId } }

SystemTopic:
  kind: eventgrid/SystemTopic
  fields:
    identity: { to: identity, fields: { identityIds: userAssignedIdentities, type: type } }
    location: location
    sourceArmResourceId: { to: .source, ref: storage/StorageAccount, unless: sourceResourceId }
    sourceResourceId: { to: .source, ref: storage/StorageAccount }
    tags: tags
    topicType: .topicType
  status:
    identity: { to: identity, fields: { principalId: principalId, tenantId: tenantId } }
    metricResourceId: .metricResourceId

# With an identity, a destination moves to another place in the body, so each has two rules.
EventSubscription:
  kind: eventgrid/EventSubscription
  parent: scope
  parentKind: resources/ResourceGroup
  name: '{name}'
  fields:
    advancedFilter:
      to: .filter
      fields:
        boolEquals: { to: advancedFilters, set: { operatorType: BoolEquals }, each: &value { key: key, value: value } }
        isNotNull: { to: advancedFilters, set: { operatorType: IsNotNull }, each: &key { key: key } }
        isNullOrUndefined: { to: advancedFilters, set: { operatorType: IsNullOrUndefined }, each: *key }
        numberGreaterThan: { to: advancedFilters, set: { operatorType: NumberGreaterThan }, each: *value }
        numberGreaterThanOrEquals:
          { to: advancedFilters, set: { operatorType: NumberGreaterThanOrEquals }, each: *value }
        numberIn: { to: advancedFilters, set: { operatorType: NumberIn }, each: &values { key: key, values: values } }
        numberInRange: { to: advancedFilters, set: { operatorType: NumberInRange }, each: *values }
        numberLessThan: { to: advancedFilters, set: { operatorType: NumberLessThan }, each: *value }
        numberLessThanOrEquals: { to: advancedFilters, set: { operatorType: NumberLessThanOrEquals }, each: *value }
        numberNotIn: { to: advancedFilters, set: { operatorType: NumberNotIn }, each: *values }
        numberNotInRange: { to: advancedFilters, set: { operatorType: NumberNotInRange }, each: *values }
        stringBeginsWith: { to: advancedFilters, set: { operatorType: StringBeginsWith }, each: *values }
        stringContains: { to: advancedFilters, set: { operatorType: StringContains }, each: *values }
        stringEndsWith: { to: advancedFilters, set: { operatorType: StringEndsWith }, each: *values }
        stringIn: { to: advancedFilters, set: { operatorType: StringIn }, each: *values }
        stringNotBeginsWith: { to: advancedFilters, set: { operatorType: StringNotBeginsWith }, each: *values }
        stringNotContains: { to: advancedFilters, set: { operatorType: StringNotContains }, each: *values }
        stringNotEndsWith: { to: advancedFilters, set: { operatorType: StringNotEndsWith }, each: *values }
        stringNotIn: { to: advancedFilters, set: { operatorType: StringNotIn }, each: *values }
    advancedFilteringOnArraysEnabled: .filter.enableAdvancedFilteringOnArrays
    azureFunctionEndpoint:
      - to: .destination
        unless: deliveryIdentity
        set: { endpointType: AzureFunction }
        fields: &function
          functionId: { to: properties.resourceId, ref: web/Function }
          maxEventsPerBatch: { to: properties.maxEventsPerBatch, rename: { 0: null } }
          preferredBatchSizeInKilobytes: { to: properties.preferredBatchSizeInKilobytes, rename: { 0: null } }
      - {
          to: .deliveryWithResourceIdentity.destination,
          when: deliveryIdentity,
          set: { endpointType: AzureFunction },
          fields: *function,
        }
    deadLetterIdentity:
      to: .deadLetterWithResourceIdentity.identity
      fields: &identity { type: type, userAssignedIdentity: userAssignedIdentity }
    deliveryIdentity: { to: .deliveryWithResourceIdentity.identity, fields: *identity }
    deliveryProperty:
      - to: .destination.properties.deliveryAttributeMappings
        unless: deliveryIdentity
        each: &header
          headerName: name
          secret: { to: .isSecret, default: false, when: { type: Static } }
          sourceField: .sourceField
          type: type
          value: .value
      - to: .deliveryWithResourceIdentity.destination.properties.deliveryAttributeMappings
        when: deliveryIdentity
        each: *header
    eventDeliverySchema: { to: .eventDeliverySchema, default: EventGridSchema }
    eventhubEndpointId:
      - to: .destination.properties.resourceId
        unless: deliveryIdentity
        ref: eventhub/EventHub
        set: { .destination.endpointType: EventHub }
      - to: .deliveryWithResourceIdentity.destination.properties.resourceId
        when: deliveryIdentity
        ref: eventhub/EventHub
        set: { .deliveryWithResourceIdentity.destination.endpointType: EventHub }
    expirationTimeUtc: .expirationTimeUtc
    hybridConnectionEndpointId:
      - to: .destination.properties.resourceId
        unless: deliveryIdentity
        ref: relay/HybridConnection
        set: { .destination.endpointType: HybridConnection }
      - to: .deliveryWithResourceIdentity.destination.properties.resourceId
        when: deliveryIdentity
        ref: relay/HybridConnection
        set: { .deliveryWithResourceIdentity.destination.endpointType: HybridConnection }
    includedEventTypes: .filter.includedEventTypes
    labels: .labels
    retryPolicy:
      to: .retryPolicy
      fields: { eventTimeToLive: eventTimeToLiveInMinutes, maxDeliveryAttempts: maxDeliveryAttempts }
    serviceBusQueueEndpointId:
      - to: .destination.properties.resourceId
        unless: deliveryIdentity
        ref: servicebus/Queue
        set: { .destination.endpointType: ServiceBusQueue }
      - to: .deliveryWithResourceIdentity.destination.properties.resourceId
        when: deliveryIdentity
        ref: servicebus/Queue
        set: { .deliveryWithResourceIdentity.destination.endpointType: ServiceBusQueue }
    serviceBusTopicEndpointId:
      - to: .destination.properties.resourceId
        unless: deliveryIdentity
        ref: servicebus/Topic
        set: { .destination.endpointType: ServiceBusTopic }
      - to: .deliveryWithResourceIdentity.destination.properties.resourceId
        when: deliveryIdentity
        ref: servicebus/Topic
        set: { .deliveryWithResourceIdentity.destination.endpointType: ServiceBusTopic }
    storageBlobDeadLetterDestination:
      - to: .deadLetterDestination
        unless: deadLetterIdentity
        set: { endpointType: StorageBlob }
        fields: &blob
          storageAccountId: { to: properties.resourceId, ref: storage/StorageAccount }
          storageBlobContainerName: properties.blobContainerName
      - {
          to: .deadLetterWithResourceIdentity.deadLetterDestination,
          when: deadLetterIdentity,
          set: { endpointType: StorageBlob },
          fields: *blob,
        }
    storageQueueEndpoint:
      - to: .destination
        unless: deliveryIdentity
        set: { endpointType: StorageQueue }
        fields: &queue
          queueMessageTimeToLiveInSeconds: { to: properties.queueMessageTimeToLiveInSeconds, rename: { 0: null } }
          queueName: { to: properties.queueName, ref: storage/Queue, yields: name }
          storageAccountId: { to: properties.resourceId, ref: storage/StorageAccount }
      - {
          to: .deliveryWithResourceIdentity.destination,
          when: deliveryIdentity,
          set: { endpointType: StorageQueue },
          fields: *queue,
        }
    subjectFilter:
      to: .filter
      fields:
        caseSensitive: { to: isSubjectCaseSensitive, default: false }
        subjectBeginsWith: subjectBeginsWith
        subjectEndsWith: subjectEndsWith
    webhookEndpoint:
      - to: .destination
        unless: deliveryIdentity
        set: { endpointType: WebHook }
        fields: &webhook
          activeDirectoryAppIdOrUri: properties.azureActiveDirectoryApplicationIdOrUri
          activeDirectoryTenantId: properties.azureActiveDirectoryTenantId
          maxEventsPerBatch: { to: properties.maxEventsPerBatch, rename: { 0: null } }
          preferredBatchSizeInKilobytes: { to: properties.preferredBatchSizeInKilobytes, rename: { 0: null } }
          url: properties.endpointUrl
      - {
          to: .deliveryWithResourceIdentity.destination,
          when: deliveryIdentity,
          set: { endpointType: WebHook },
          fields: *webhook,
        }
