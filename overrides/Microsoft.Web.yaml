# yaml-language-server: $schema=schema.json

Microsoft.Web/connections:
  unshown: [properties.parameterValues]
  source:
    - https://github.com/Azure/arm-template-whatif/issues/51

Microsoft.Web/hostingEnvironments:
  refs:
    virtualNetwork.id: Microsoft.Network/virtualNetworks/subnets
  referredToAs: ^hostingEnvironmentProfileId$

Microsoft.Web/serverfarms:
  immutable: [properties.reserved]
  moving: [sku.capacity, properties.targetWorkerCount]
  referredToAs: ^serverFarmId$
  readiness: { path: properties.status, usable: [Ready], busy: [Creating, Pending] }
  notSentBack:
    # Free, shared and consumption plans show no workers, which no other plan can have.
    - { paths: [sku.capacity], when: { path: sku.capacity, is: [0] } }
    # Without elastic scaling this only follows the number of workers.
    - { paths: [properties.maximumElasticWorkerCount], when: { path: properties.elasticScaleEnabled, is: [false] } }
  errors:
    - {
        status: 401,
        message: quota,
        class: terminal,
        advice: 'ask for more App Service quota, or choose another sku or region',
      }
    - { status: 409, message: because it has web app, class: wait, advice: delete or move the plan's apps first }
  derived:
    {
      sku.name:
        [sku.tier, sku.size, sku.family, properties.workerSize, properties.workerSizeId, properties.computeMode],
    }
  source:
    - '@azure/arm-appservice 19.0.0'
    - recorded traffic of Azure/azure-cli
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/08ff87f0d6f7b11d9e69616407d79dc7d45fbeb4/internal/services/appservice/service_plan_resource.go
    - https://github.com/hashicorp/terraform-provider-azurerm/issues/13377

Microsoft.Web/sites:
  names: { maxLength: 60 }
  refs:
    sourceWebAppId: Microsoft.Web/sites
  unshown: &unshown [properties.siteConfig, 'properties.hostNameSslStates[*].toUpdate']
  createOnly: [properties.cloningInfo]
  # Left to itself, the DELETE of a plan's last app takes the plan too.
  requests: &keepPlan
    delete: { query: { deleteEmptyServerFarm: 'false' } }
  embeddedChildren: &settings
    - properties.siteConfig.appSettings
    - properties.siteConfig.connectionStrings
    - properties.siteConfig.metadata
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
    - path: properties.siteConfig.metadata
      read: { method: POST, at: config/metadata/list }
      write: { method: PUT, at: config/metadata }
      valueIn: value
    - path: properties.siteConfig.azureStorageAccounts
      read: { method: POST, at: config/azurestorageaccounts/list }
      write: { method: PUT, at: config/azurestorageaccounts }
  readiness: &running { path: properties.state, usable: [Running], advice: start the app }
  notSentBack: &refused # Copies of the site's own settings, refused when the two differ.
    - properties.siteConfig.publicNetworkAccess
    - properties.siteConfig.vnetRouteAllEnabled
    # A Flex Consumption app shows these, and refuses them.
    - when: { path: properties.functionAppConfig.runtime.name, isNot: [null] }
      paths:
        - properties.siteConfig.ftpsState
        - properties.siteConfig.functionAppScaleLimit
        - properties.siteConfig.functionsRuntimeScaleMonitoringEnabled
        - properties.siteConfig.linuxFxVersion
        - properties.siteConfig.netFrameworkVersion
        - properties.siteConfig.preWarmedInstanceCount
        - properties.siteConfig.use32BitWorkerProcess
  errors: &siteErrors
    - message: SiteConfig\.\w+ cannot be modified
      class: terminal
      advice: set it on the site itself, and not in siteConfig
  connection: &host
    details:
      endpoint: { path: properties.defaultHostName }
  upjetConnection:
    - keys:
        attribute.custom_domain_verification_id: { path: properties.customDomainVerificationId }
        attribute.site_credential.0.name:
          { action: list, path: properties.publishingUserName, child: config/publishingcredentials }
        attribute.site_credential.0.password:
          { action: list, path: properties.publishingPassword, child: config/publishingcredentials }
  # In a site's configuration, null means no change.
  clearedBy: &siteEmpty
    properties.siteConfig.acrUserManagedIdentityID: ''
    properties.siteConfig.appCommandLine: ''
    properties.siteConfig.autoSwapSlotName: ''
    properties.siteConfig.healthCheckPath: ''
    properties.siteConfig.cors: { allowedOrigins: [], supportCredentials: false }
  source: &siteSources
    - '@azure/arm-appservice 19.0.0'
    - https://github.com/pulumi/pulumi-azure-native/blob/24722c649e53a06bdd3b6370caf5aaa2d1cd398d/provider/pkg/resources/customresources/custom_webapp.go
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/003ae81d2afb0c81df854144a8144a9d850a7d53/internal/services/appservice/linux_web_app_resource.go
    - https://github.com/hashicorp/terraform-provider-azurerm/issues/24878
    - https://github.com/Azure/azure-cli/issues/31414
    - https://github.com/Azure/azure-functions-host/issues/10643
    - https://github.com/Azure/terraform-azurerm-avm-res-web-site/issues/283
    - recorded traffic of Azure/azure-cli
    - https://github.com/projectkudu/kudu/issues/3045
    - https://github.com/pulumi/pulumi-azure-native/issues/4204
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/0007415504df97e8efc8c9810ee3bb288e636963/internal/services/appservice/helpers/linux_web_app_schema.go

Microsoft.Web/sites/config:
  secret: &configSecrets ['properties[*].value', properties.storageAccountUrl]
  alwaysExists: true
  # A GET of config/web shows none of these.
  embeddedChildren: &configSettings [properties.appSettings, properties.connectionStrings, properties.metadata]
  parts: &configParts
    - path: properties.appSettings
      read: { method: POST, at: ../appsettings/list }
      write: { method: PUT, at: ../appsettings }
      valueIn: value
    - path: properties.connectionStrings
      read: { method: POST, at: ../connectionstrings/list }
      write: { method: PUT, at: ../connectionstrings }
      valueIn: connectionString
    - path: properties.metadata
      read: { method: POST, at: ../metadata/list }
      write: { method: PUT, at: ../metadata }
      valueIn: value
    - path: properties.azureStorageAccounts
      read: { method: POST, at: ../azurestorageaccounts/list }
      write: { method: PUT, at: ../azurestorageaccounts }
  clearedBy: &configEmpty
    properties.acrUserManagedIdentityID: ''
    properties.appCommandLine: ''
    properties.autoSwapSlotName: ''
    properties.healthCheckPath: ''
    properties.cors: { allowedOrigins: [], supportCredentials: false }
  source:
    - '@azure/arm-appservice 19.0.0'
    - https://github.com/projectkudu/kudu/issues/3045

Microsoft.Web/sites/deployments:
  notImported: true

Microsoft.Web/sites/extensions:
  notImported: true

Microsoft.Web/sites/functions:
  notImported: true

Microsoft.Web/sites/hostNameBindings:
  builtIn: ['*.azurewebsites.net']
  errors: &unverified
    - { message: record pointing from .* was not found, class: wait, advice: Publish that DNS record }
  source:
    - https://github.com/Azure/azure-quickstart-templates/issues/4742
    - https://github.com/rcl-letsencrypt-auto-ssl/Lets-Encrypt-Auto/issues/25

Microsoft.Web/sites/networkConfig: &integration
  absentWhen: [{ path: properties.subnetResourceId, is: [null, ''] }]
  source:
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/1038cee2fbf84b419e3977b3baf7f544c9ce55c8/internal/services/web/app_service_virtual_network_swift_connection_resource.go

Microsoft.Web/sites/slots:
  unshown: *unshown
  createOnly: [properties.cloningInfo]
  requests: *keepPlan
  embeddedChildren: *settings
  parts: *siteConfig
  readiness: *running
  notSentBack: *refused
  errors: *siteErrors
  connection: *host
  clearedBy: *siteEmpty
  source: *siteSources

Microsoft.Web/sites/slots/config:
  secret: *configSecrets
  alwaysExists: true
  embeddedChildren: *configSettings
  parts: *configParts
  clearedBy: *configEmpty
  source:
    - '@azure/arm-appservice 19.0.0'
    - https://github.com/projectkudu/kudu/issues/3045

Microsoft.Web/sites/slots/deployments:
  notImported: true

Microsoft.Web/sites/slots/extensions:
  notImported: true

Microsoft.Web/sites/slots/functions:
  notImported: true

Microsoft.Web/sites/slots/hostNameBindings:
  builtIn: ['*.azurewebsites.net']
  errors: *unverified
  source:
    - https://github.com/Azure/azure-quickstart-templates/issues/4742
    - https://github.com/rcl-letsencrypt-auto-ssl/Lets-Encrypt-Auto/issues/25

Microsoft.Web/sites/slots/networkConfig: *integration

Microsoft.Web/sites/slots/sourcecontrols: &sourceControl
  absentWhen: [{ path: properties.repoUrl, is: [null, ''] }]
  source:
    - recorded traffic of Azure/azure-cli

Microsoft.Web/sites/sourcecontrols: *sourceControl

Microsoft.Web/staticSites:
  errors:
    - {
        message: Cannot change the RepositoryUrl,
        class: terminal,
        advice: disconnect the site from its repository first,
      }
  source:
    - https://github.com/johnnyreilly/blog.johnnyreilly.com/issues/131

Microsoft.Web/staticSites/config:
  alwaysExists: true
  requests:
    read: { method: POST, at: ../../listAppSettings }
  source:
    - '@azure/arm-appservice 19.0.0'
    - https://github.com/Azure/terraform-provider-azapi/issues/241
