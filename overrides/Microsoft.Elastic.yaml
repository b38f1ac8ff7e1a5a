# yaml-language-server: $schema=schema.json

Microsoft.Elastic/monitors:
  createOnly: [properties.userInfo]
  source:
    - recorded traffic of Azure/azure-cli-extensions

Microsoft.Elastic/monitors/openAIIntegrations:
  secret: [properties.key]
