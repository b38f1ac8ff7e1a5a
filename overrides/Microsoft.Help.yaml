# yaml-language-server: $schema=schema.json

Microsoft.Help/solutions:
  unshown: [properties.parameters, properties.triggerCriteria]
  source:
    - recorded traffic of Azure/azure-cli-extensions
