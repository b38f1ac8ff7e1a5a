# yaml-language-server: $schema=schema.json

Microsoft.Relay/namespaces:
  readiness: { path: properties.status, usable: [Active] }
  source:
    - recorded traffic of Azure/azure-cli
