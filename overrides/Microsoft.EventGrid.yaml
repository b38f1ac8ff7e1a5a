# yaml-language-server: $schema=schema.json

Microsoft.EventGrid/domains:
  names: { maxLength: 50 }
  immutable: [properties.inputSchema]
  connection: &publishing
    details:
      endpoint: { path: properties.endpoint }
    credentials:
      password: { action: listKeys, path: key1 }
    off: { path: properties.disableLocalAuth, when: [true] }
  source:
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/04b98c56a71a32325a7a50ebcca1163eb96f79c2/website/docs/r/eventgrid_domain.html.markdown
    - https://github.com/MicrosoftDocs/azure-docs/blob/1daee937f231d40b27db631909081ef2a98f1381/articles/azure-resource-manager/management/resource-name-rules.md
    - '@azure/arm-eventgrid 14.1.0'

Microsoft.EventGrid/domains/eventSubscriptions:
  secret: [endpointUrl, 'deliveryAttributeMappings[*].properties.value']
  falseByDefault: [properties.filter.isSubjectCaseSensitive]
  masks: &masks
    properties.destination.properties.deliveryAttributeMappings[*].properties.value: ^Hidden$
    properties.deliveryWithResourceIdentity.destination.properties.deliveryAttributeMappings[*].properties.value: ^Hidden$
  readiness: &validated
    path: properties.provisioningState
    usable: [Succeeded]
    busy: [Creating, Updating, Deleting]
    advice: a webhook has to answer Event Grid's validation event, or someone has to open the URL in it
  # Its PATCH has another shape than the resource.
  patch: []
  parts: &fullUrl
    - path: properties.destination.properties.endpointUrl
      read: { method: POST, at: getFullUrl }
      within: endpointUrl
      carried: true
      when: { path: properties.destination.endpointType, is: [WebHook] }
  derived: &destinations
    properties.destination.endpointType: [properties.destination.properties]
    properties.deliveryWithResourceIdentity.destination.endpointType:
      [properties.deliveryWithResourceIdentity.destination.properties]
  exclusive: &withIdentity
    - [properties.destination, properties.deliveryWithResourceIdentity]
    - [properties.deadLetterDestination, properties.deadLetterWithResourceIdentity]
  source: &sources
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/001a499842d2e713b7155647cb01c586c65b3172/internal/services/eventgrid/eventgrid_system_topic_event_subscription_resource.go
    - '@azure/arm-eventgrid 14.1.0'

Microsoft.EventGrid/domains/topics:
  holdsData: false

Microsoft.EventGrid/domains/topics/eventSubscriptions:
  secret: [endpointUrl, 'deliveryAttributeMappings[*].properties.value']
  falseByDefault: [properties.filter.isSubjectCaseSensitive]
  masks: *masks
  readiness: *validated
  patch: []
  parts: *fullUrl
  derived: *destinations
  exclusive: *withIdentity
  source: *sources

Microsoft.EventGrid/eventSubscriptions:
  secret: [endpointUrl, 'deliveryAttributeMappings[*].properties.value']
  falseByDefault: [properties.filter.isSubjectCaseSensitive]
  foundOn:
    apiVersion: 2022-06-15
    tracked: ^(?!Microsoft\.EventGrid/)[^/]+/[^/]+$
    untracked: ^Microsoft\.Resources/(subscriptions|resourceGroups)$
  masks: *masks
  readiness: *validated
  patch: []
  parts: *fullUrl
  derived: *destinations
  exclusive: *withIdentity
  source: *sources

Microsoft.EventGrid/namespaces/topics/eventSubscriptions:
  secret: [endpointUrl, 'deliveryAttributeMappings[*].properties.value']

Microsoft.EventGrid/partnerNamespaces:
  holdsData: false

Microsoft.EventGrid/partnerTopics/eventSubscriptions:
  secret: [endpointUrl, 'deliveryAttributeMappings[*].properties.value']
  falseByDefault: [properties.filter.isSubjectCaseSensitive]
  masks: *masks
  readiness: *validated
  patch: []
  parts: *fullUrl
  derived: *destinations
  exclusive: *withIdentity
  source: *sources

Microsoft.EventGrid/systemTopics:
  refs:
    source: true
  immutable: [properties.source, properties.topicType]
  source:
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/0a830d4090cbb35bfe22f18df94eae5e9897a4d4/website/docs/r/eventgrid_system_topic.html.markdown

Microsoft.EventGrid/systemTopics/eventSubscriptions:
  secret: [endpointUrl, 'deliveryAttributeMappings[*].properties.value']
  falseByDefault: [properties.filter.isSubjectCaseSensitive]
  masks: *masks
  readiness: *validated
  patch: []
  parts: *fullUrl
  derived: *destinations
  exclusive: *withIdentity
  source: *sources

Microsoft.EventGrid/topics:
  names: { maxLength: 50 }
  immutable: [properties.inputSchema]
  asoOutputs:
    key1: { action: listKeys, path: key1 }
    key2: { action: listKeys, path: key2 }
  connection: *publishing
  upjetConnection:
    - keys:
        attribute.primary_access_key: { action: listKeys, path: key1 }
        attribute.secondary_access_key: { action: listKeys, path: key2 }
      off:
        - { path: properties.disableLocalAuth, when: [true] }
  source:
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/081874f218058feb8553cd60aa0c4a21b326eff3/website/docs/r/eventgrid_topic.html.markdown
    - https://github.com/MicrosoftDocs/azure-docs/blob/1daee937f231d40b27db631909081ef2a98f1381/articles/azure-resource-manager/management/resource-name-rules.md
    - '@azure/arm-eventgrid 14.1.0'

Microsoft.EventGrid/topics/eventSubscriptions:
  secret: [endpointUrl, 'deliveryAttributeMappings[*].properties.value']
  falseByDefault: [properties.filter.isSubjectCaseSensitive]
  masks: *masks
  readiness: *validated
  patch: []
  parts: *fullUrl
  derived: *destinations
  exclusive: *withIdentity
  source: *sources
