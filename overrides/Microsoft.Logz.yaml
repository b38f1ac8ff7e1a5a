# yaml-language-server: $schema=schema.json

Microsoft.Logz/monitors:
  unshown: [properties.userInfo]
  source:
    - recorded traffic of Azure/azure-cli-extensions
