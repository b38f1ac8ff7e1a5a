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
  # Left to itself, the DELETE of a plan's last app takes the plan too.
  requests: &keepPlan
    delete: { query: { deleteEmptyServerFarm: 'false' } }
  embeddedChildren: &settings [properties.siteConfig.appSettings, properties.siteConfig.connectionStrings]
  parts: &siteConfig
    - path: properties.siteConfig
      read: { at: config/web }
      write: { method: PATCH, at: config/web }
    - path: properties.siteConfig.appSettings
      read: { method: POST, at: config/appsettings/list }
      write: { method: PUT, at: config/appsettings }
      valueIn: value
    - path: properties.siteConfig.connectionStrings
      read: { method: POST, at: config/connectionstrings/list }
      write: { method: PUT, at: config/connectionstrings }
      valueIn: connectionString
  source: &siteSources
    - '@azure/arm-appservice 19.0.0'
    - https://github.com/pulumi/pulumi-azure-native/blob/24722c649e53a06bdd3b6370caf5aaa2d1cd398d/provider/pkg/resources/customresources/custom_webapp.go

Microsoft.Web/sites/config:
  secret: &configSecrets ['properties[*].value', properties.storageAccountUrl]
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
  requests: *keepPlan
  embeddedChildren: *settings
  parts: *siteConfig
  source: *siteSources

Microsoft.Web/sites/slots/config:
  secret: *configSecrets

Microsoft.Web/sites/slots/deployments:
  notImported: true

Microsoft.Web/sites/slots/extensions:
  notImported: true

Microsoft.Web/sites/slots/functions:
  notImported: true

Microsoft.Web/sites/slots/hostNameBindings:
  builtIn: ['*.azurewebsites.net']
