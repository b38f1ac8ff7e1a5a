# yaml-language-server: $schema=schema.json

Microsoft.DesktopVirtualization/hostPools:
  unshown: [properties.registrationInfo]
  source:
    - recorded traffic of Azure/azure-cli-extensions
