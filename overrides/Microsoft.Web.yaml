# yaml-language-server: $schema=schema.json

Microsoft.Web/hostingEnvironments:
  refs:
    virtualNetwork.id: Microsoft.Network/virtualNetworks/subnets

Microsoft.Web/serverfarms:
  immutable: [properties.reserved]
  moving:
    - sku.capacity
    - properties.targetWorkerCount
  source:
    - https://learn.microsoft.com/azure/azure-monitor/autoscale/autoscale-overview

Microsoft.Web/sites:
  refs:
    sourceWebAppId: Microsoft.Web/sites
  unshown: [properties.siteConfig]
  createOnly: [properties.cloningInfo]

Microsoft.Web/sites/config:
  alwaysExists: true

Microsoft.Web/sites/hostNameBindings:
  builtIn: ['*.azurewebsites.net']

Microsoft.Web/sites/slots:
  unshown: [properties.siteConfig]
  createOnly: [properties.cloningInfo]

Microsoft.Web/sites/slots/hostNameBindings:
  builtIn: ['*.azurewebsites.net']
