# yaml-language-server: $schema=schema.json

Microsoft.ServiceLinker/linkers:
  unshown: [properties.authInfo.secretInfo.value]
  source:
    - recorded traffic of Azure/azure-cli
