# yaml-language-server: $schema=schema.json

Microsoft.DBforMariaDB/servers/configurations:
  derived: { properties.value: [properties.source] }
  source:
    - recorded traffic of Azure/azure-service-operator
