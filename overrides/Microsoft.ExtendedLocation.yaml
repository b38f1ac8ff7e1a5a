# yaml-language-server: $schema=schema.json

Microsoft.ExtendedLocation/customLocations:
  refs: { clusterExtensionIds: Microsoft.KubernetesConfiguration/extensions }
  secret: [authentication.value]
