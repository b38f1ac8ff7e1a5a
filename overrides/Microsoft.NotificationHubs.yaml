# yaml-language-server: $schema=schema.json

Microsoft.NotificationHubs/namespaces:
  unshown: [sku.capacity, properties.name]
  source:
    - recorded traffic of Azure/azure-service-operator

Microsoft.NotificationHubs/namespaces/notificationHubs:
  unshown: [sku]
  source:
    - recorded traffic of Azure/azure-service-operator
