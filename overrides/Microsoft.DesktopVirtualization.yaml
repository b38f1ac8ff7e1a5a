# yaml-language-server: $schema=schema.json

Microsoft.DesktopVirtualization/hostPools:
  referredToAs: ^hostPool(ArmPath|Id)$
  unshown: [properties.registrationInfo]
  source:
    - recorded traffic of Azure/azure-cli-extensions
