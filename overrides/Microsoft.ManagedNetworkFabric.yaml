# yaml-language-server: $schema=schema.json

Microsoft.ManagedNetworkFabric/networkFabrics:
  secret: [authorizedTransceiver.key]
