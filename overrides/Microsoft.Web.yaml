# yaml-language-server: $schema=schema.json

Microsoft.Web/hostingEnvironments:
  refs:
    virtualNetwork.id: Microsoft.Network/virtualNetworks/subnets
  referredToAs: ^hostingEnvironmentProfileId$

Microsoft.Web/serverfarms:
  immutable: [properties.reserved]
  moving: [sku.capacity, properties.targetWorkerCount]
  referredToAs: ^serverFarmId$

Microsoft.Web/sites:
  names: { maxLength: 60 }
  refs:
    sourceWebAppId: Microsoft.Web/sites
  unshown: [properties.siteConfig]
  createOnly: [properties.cloningInfo]

Microsoft.Web/sites/config:
  alwaysExists: true

Microsoft.Web/sites/deployments:
  notImported: true

Microsoft.Web/sites/extensions:
  notImported: true

Microsoft.Web/sites/functions:
  notImported: true

Microsoft.Web/sites/hostNameBindings:
  builtIn: ['*.azurewebsites.net']

Microsoft.Web/sites/slots:
  unshown: [properties.siteConfig]
  createOnly: [properties.cloningInfo]

Microsoft.Web/sites/slots/deployments:
  notImported: true

Microsoft.Web/sites/slots/extensions:
  notImported: true

Microsoft.Web/sites/slots/functions:
  notImported: true

Microsoft.Web/sites/slots/hostNameBindings:
  builtIn: ['*.azurewebsites.net']
