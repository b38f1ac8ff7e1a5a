# yaml-language-server: $schema=schema.json

Microsoft.ServiceLinker/linkers:
  refs: { targetService.id: true }
  secret: [authInfo.certificate, authInfo.secret, authInfo.secretInfo.value]
  unshown: [properties.authInfo.secretInfo.value]
  source:
    - recorded traffic of Azure/azure-cli
