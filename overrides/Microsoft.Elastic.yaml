# yaml-language-server: $schema=schema.json

Microsoft.Elastic/monitors:
  createOnly: [properties.userInfo]
  source:
    - recorded traffic of AzureArcForKubernetes/azure-cli-extensions
