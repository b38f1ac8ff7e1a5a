# yaml-language-server: $schema=schema.json

Microsoft.Resources/deployments:
  unshown: [properties.template]
  source:
    - recorded traffic of yahyaalaidyaboyaser/azure-cli

Microsoft.Resources/tags:
  alwaysExists: true
  defaultName: default
  source:
    - '@azure/arm-resources 8.0.0'
