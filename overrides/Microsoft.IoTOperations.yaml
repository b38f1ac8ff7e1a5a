# yaml-language-server: $schema=schema.json

Microsoft.IoTOperations/instances/akriConnectorTemplates:
  notSecret: [secretKey]
