# yaml-language-server: $schema=schema.json

Microsoft.DesktopVirtualization/hostPools:
  unshown: [properties.registrationInfo]
  source:
    - recorded traffic of AzureArcForKubernetes/azure-cli-extensions
