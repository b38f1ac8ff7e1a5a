# yaml-language-server: $schema=schema.json

Microsoft.Web/hostingEnvironments:
  refs:
    virtualNetwork.id: Microsoft.Network/virtualNetworks/subnets

Microsoft.Web/sites:
  refs:
    sourceWebAppId: Microsoft.Web/sites
  unshown: [properties.siteConfig]

Microsoft.Web/sites/config:
  alwaysExists: true

Microsoft.Web/sites/slots:
  unshown: [properties.siteConfig]
