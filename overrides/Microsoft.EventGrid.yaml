# yaml-language-server: $schema=schema.json

Microsoft.EventGrid/domains:
  names: { maxLength: 50 }
  immutable: [properties.inputSchema]

Microsoft.EventGrid/domains/eventSubscriptions:
  secret: [endpointUrl, 'deliveryAttributeMappings[*].properties.value']
  falseByDefault: [properties.filter.isSubjectCaseSensitive]
  masks: &masks
    properties.destination.properties.deliveryAttributeMappings[*].properties.value: ^Hidden$
    properties.deliveryWithResourceIdentity.destination.properties.deliveryAttributeMappings[*].properties.value: ^Hidden$

Microsoft.EventGrid/domains/topics:
  holdsData: false

Microsoft.EventGrid/domains/topics/eventSubscriptions:
  secret: [endpointUrl, 'deliveryAttributeMappings[*].properties.value']
  falseByDefault: [properties.filter.isSubjectCaseSensitive]
  masks: *masks

Microsoft.EventGrid/eventSubscriptions:
  secret: [endpointUrl, 'deliveryAttributeMappings[*].properties.value']
  falseByDefault: [properties.filter.isSubjectCaseSensitive]
  foundOn:
    apiVersion: 2022-06-15
    tracked: ^(?!Microsoft\.EventGrid/)[^/]+/[^/]+$
    untracked: ^Microsoft\.Resources/(subscriptions|resourceGroups)$
  masks: *masks

Microsoft.EventGrid/partnerNamespaces:
  holdsData: false

Microsoft.EventGrid/partnerTopics/eventSubscriptions:
  secret: [endpointUrl, 'deliveryAttributeMappings[*].properties.value']
  falseByDefault: [properties.filter.isSubjectCaseSensitive]
  masks: *masks

Microsoft.EventGrid/systemTopics:
  refs:
    source: true
  immutable: [properties.source, properties.topicType]

Microsoft.EventGrid/systemTopics/eventSubscriptions:
  secret: [endpointUrl, 'deliveryAttributeMappings[*].properties.value']
  falseByDefault: [properties.filter.isSubjectCaseSensitive]
  masks: *masks

Microsoft.EventGrid/topics:
  names: { maxLength: 50 }
  immutable: [properties.inputSchema]
  asoOutputs:
    key1: { action: listKeys, path: key1 }
    key2: { action: listKeys, path: key2 }

Microsoft.EventGrid/topics/eventSubscriptions:
  secret: [endpointUrl, 'deliveryAttributeMappings[*].properties.value']
  falseByDefault: [properties.filter.isSubjectCaseSensitive]
  masks: *masks
