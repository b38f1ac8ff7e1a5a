# yaml-language-server: $schema=schema.json
ServicePlan:
  kind: web/ServerFarm
  fields:
    appServiceEnvironmentId: .hostingEnvironmentProfile.id
    location: location
    maximumElasticWorkerCount: .maximumElasticWorkerCount
    osType:
      - { to: .reserved, values: { Linux: true, Windows: false, WindowsContainer: false } }
      - { to: .hyperV, values: { Linux: false, Windows: false, WindowsContainer: true } }
    perSiteScalingEnabled: { to: .perSiteScaling, default: false }
    # Azure turns it on by itself in the elastic tiers.
    premiumPlanAutoScaleEnabled: { to: .elasticScaleEnabled, default: false, when: { skuName: /^P/ } }
    skuName: sku.name
    tags: tags
    workerCount: { to: sku.capacity, rename: &unlessZero { 0: null } }
    zoneBalancingEnabled: { to: .zoneRedundant, default: false }
  status:
    kind: kind
    reserved: .reserved

# azurerm turns some fields into app settings. A setting of the same name in appSettings wins.
LinuxWebApp:
  kind: web/Site
  fields:
    <<: &app
      appSettings: { to: .siteConfig.appSettings, pairs: [name, value] }
      authSettings:
        object: web/AuthSettingsConfig
        fields:
          activeDirectory:
            fields:
              allowedAudiences: .allowedAudiences
              clientId: .clientId
              clientSecret: .clientSecret
              clientSecretSettingName: .clientSecretSettingName
          additionalLoginParameters: { to: .additionalLoginParams, pairs: '=' }
          allowedExternalRedirectUrls: .allowedExternalRedirectUrls
          defaultProvider: .defaultProvider
          enabled: .enabled
          facebook:
            fields:
              appId: .facebookAppId
              appSecret: .facebookAppSecret
              appSecretSettingName: .facebookAppSecretSettingName
              oauthScopes: .facebookOAuthScopes
          github:
            fields:
              clientId: .gitHubClientId
              clientSecret: .gitHubClientSecret
              clientSecretSettingName: .gitHubClientSecretSettingName
              oauthScopes: .gitHubOAuthScopes
          google:
            fields:
              clientId: .googleClientId
              clientSecret: .googleClientSecret
              clientSecretSettingName: .googleClientSecretSettingName
              oauthScopes: .googleOAuthScopes
          issuer: .issuer
          microsoft:
            fields:
              clientId: .microsoftAccountClientId
              clientSecret: .microsoftAccountClientSecret
              clientSecretSettingName: .microsoftAccountClientSecretSettingName
              oauthScopes: .microsoftAccountOAuthScopes
          runtimeVersion: .runtimeVersion
          tokenRefreshExtensionHours: { to: .tokenRefreshExtensionHours, default: 72 }
          tokenStoreEnabled: { to: .tokenStoreEnabled, default: false }
          twitter:
            fields:
              consumerKey: .twitterConsumerKey
              consumerSecret: .twitterConsumerSecret
              consumerSecretSettingName: .twitterConsumerSecretSettingName
          unauthenticatedClientAction: .unauthenticatedClientAction
      authSettingsV2:
        object: web/AuthSettingsV2Config
        fields:
          activeDirectoryV2:
            to: .identityProviders.azureActiveDirectory
            set: &on { enabled: true }
            fields:
              allowedApplications: validation.defaultAuthorizationPolicy.allowedApplications
              allowedAudiences: validation.allowedAudiences
              allowedGroups: validation.defaultAuthorizationPolicy.allowedPrincipals.groups
              allowedIdentities: validation.defaultAuthorizationPolicy.allowedPrincipals.identities
              clientId: registration.clientId
              clientSecretCertificateThumbprint: registration.clientSecretCertificateThumbprint
              clientSecretSettingName: registration.clientSecretSettingName
              jwtAllowedClientApplications: validation.jwtClaimChecks.allowedClientApplications
              jwtAllowedGroups: validation.jwtClaimChecks.allowedGroups
              loginParameters: { to: login.loginParameters, pairs: '=' }
              tenantAuthEndpoint: registration.openIdIssuer
              wwwAuthenticationDisabled: { to: login.disableWWWAuthenticate, default: false }
          appleV2:
            to: .identityProviders.apple
            set: *on
            fields: &client
              clientId: registration.clientId
              clientSecretSettingName: registration.clientSecretSettingName
              loginScopes: login.scopes
          authEnabled: { to: .platform.enabled, default: false }
          azureStaticWebAppV2:
            to: .identityProviders.azureStaticWebApps
            set: *on
            fields: { clientId: registration.clientId }
          configFilePath: .platform.configFilePath
          customOidcV2:
            to: .identityProviders.customOpenIdConnectProviders
            key: name
            set: { enabled: true, registration.clientCredential.method: ClientSecretPost }
            each:
              clientId: registration.clientId
              name:
                to: registration.clientCredential.clientSecretSettingName
                format: '{}_PROVIDER_AUTHENTICATION_SECRET'
                as: upper
              nameClaimType: login.nameClaimType
              openidConfigurationEndpoint: registration.openIdConnectConfiguration.wellKnownOpenIdConfiguration
              scopes: login.scopes
          defaultProvider: .globalValidation.redirectToProvider
          excludedPaths: .globalValidation.excludedPaths
          facebookV2:
            to: .identityProviders.facebook
            set: *on
            fields:
              appId: registration.appId
              appSecretSettingName: registration.appSecretSettingName
              graphApiVersion: graphApiVersion
              loginScopes: login.scopes
          forwardProxyConvention: { to: .httpSettings.forwardProxy.convention, default: NoProxy }
          forwardProxyCustomHostHeaderName: .httpSettings.forwardProxy.customHostHeaderName
          forwardProxyCustomSchemeHeaderName: .httpSettings.forwardProxy.customProtoHeaderName
          githubV2: { to: .identityProviders.gitHub, set: *on, fields: *client }
          googleV2:
            to: .identityProviders.google
            set: *on
            fields: &audiences { <<: *client, allowedAudiences: validation.allowedAudiences }
          httpRouteApiPrefix: { to: .httpSettings.routes.apiPrefix, default: /.auth }
          login:
            to: .login
            fields:
              allowedExternalRedirectUrls: allowedExternalRedirectUrls
              cookieExpirationConvention: { to: cookieExpiration.convention, default: FixedTime }
              cookieExpirationTime: { to: cookieExpiration.timeToExpiration, default: '08:00:00' }
              logoutEndpoint: routes.logoutEndpoint
              nonceExpirationTime: { to: nonce.nonceExpirationInterval, default: '00:05:00' }
              preserveUrlFragmentsForLogins: { to: preserveUrlFragmentsForLogins, default: false }
              tokenRefreshExtensionTime: { to: tokenStore.tokenRefreshExtensionHours, default: 72 }
              tokenStoreEnabled: { to: tokenStore.enabled, default: false }
              tokenStorePath: tokenStore.fileSystem.directory
              tokenStoreSasSettingName: tokenStore.azureBlobStorage.sasUrlSettingName
              validateNonce: { to: nonce.validateNonce, default: true }
          microsoftV2: { to: .identityProviders.legacyMicrosoftAccount, set: *on, fields: *audiences }
          requireAuthentication: { to: .globalValidation.requireAuthentication, default: false }
          requireHttps: { to: .httpSettings.requireHttps, default: true }
          runtimeVersion: { to: .platform.runtimeVersion, default: '~1' }
          twitterV2:
            to: .identityProviders.twitter
            set: *on
            fields:
              consumerKey: registration.consumerKey
              consumerSecretSettingName: registration.consumerSecretSettingName
          unauthenticatedAction: { to: .globalValidation.unauthenticatedClientAction, default: RedirectToLoginPage }
      backup:
        object: web/BackupConfig
        fields:
          enabled: { to: .enabled, default: true }
          name: .backupName
          schedule:
            to: .backupSchedule
            fields:
              frequencyInterval: frequencyInterval
              frequencyUnit: frequencyUnit
              keepAtLeastOneBackup: { to: keepAtLeastOneBackup, default: false }
              retentionPeriodDays: { to: retentionPeriodInDays, default: 30 }
              # Azure takes it without a zone.
              startTime: { to: startTime, match: '^(.{10}T[\d:]{8})', format: '{1}' }
          storageAccountUrl: .storageAccountUrl
      clientCertificateEnabled: { to: .clientCertEnabled, default: false }
      clientCertificateExclusionPaths: .clientCertExclusionPaths
      connectionString: { to: .siteConfig.connectionStrings, each: { name: name, type: type, value: connectionString } }
      enabled: { to: .enabled, default: true }
      ftpPublishBasicAuthenticationEnabled: { object: web/FtpBasicPublishingCredentialsPolicy, to: .allow }
      httpsOnly: { to: .httpsOnly, default: false }
      identity: { to: identity, fields: { identityIds: userAssignedIdentities, type: type } }
      keyVaultReferenceIdentityId: .keyVaultReferenceIdentity
      location: location
      publicNetworkAccessEnabled: { to: .publicNetworkAccess, as: enabled, default: true }
      servicePlanId: .serverFarmId
      stickySettings:
        object: web/SlotConfigNamesConfig
        fields: { appSettingNames: .appSettingNames, connectionStringNames: .connectionStringNames }
      storageAccount:
        to: .siteConfig.azureStorageAccounts
        key: name
        each:
          accessKey: accessKey
          accountName: accountName
          mountPath: mountPath
          name: { ignore: it is the key }
          shareName: shareName
          type: type
      tags: tags
      virtualNetworkBackupRestoreEnabled: .outboundVnetRouting.backupRestoreTraffic
      virtualNetworkSubnetId: .virtualNetworkSubnetId
      vnetImagePullEnabled: .outboundVnetRouting.imagePullTraffic
      webdeployPublishBasicAuthenticationEnabled: { object: web/ScmBasicPublishingCredentialsPolicy, to: .allow }
      zipDeployFile: { refuse: it names a file on the provider's own disk }
    clientAffinityEnabled: { to: .clientAffinityEnabled, default: false }
    clientCertificateMode: { to: .clientCertMode, default: Required }
    logs:
      object: web/LogsConfig
      fields:
        applicationLogs:
          to: .applicationLogs
          fields:
            azureBlobStorage:
              to: azureBlobStorage
              fields: { level: level, retentionInDays: retentionInDays, sasUrl: sasUrl }
            fileSystemLevel: fileSystem.level
        detailedErrorMessages: { to: .detailedErrorMessages.enabled, default: false }
        failedRequestTracing: { to: .failedRequestsTracing.enabled, default: false }
        httpLogs:
          to: .httpLogs
          fields:
            azureBlobStorage:
              to: azureBlobStorage
              set: *on
              fields: { retentionInDays: retentionInDays, sasUrl: sasUrl }
            fileSystem:
              to: fileSystem
              set: *on
              fields: { retentionInDays: retentionInDays, retentionInMb: retentionInMb }
    siteConfig:
      to: .siteConfig
      default: {}
      fields:
        <<: &config
          apiDefinitionUrl: apiDefinition.url
          apiManagementApiId: { to: apiManagementConfig.id, ref: apimanagement/Api }
          appCommandLine: appCommandLine
          containerRegistryManagedIdentityClientId:
            { to: acrUserManagedIdentityID, ref: managedidentity/UserAssignedIdentity, yields: .clientId }
          containerRegistryUseManagedIdentity: { to: acrUseManagedIdentityCreds, default: false }
          cors:
            to: cors
            fields: { allowedOrigins: allowedOrigins, supportCredentials: { to: supportCredentials, default: false } }
          defaultDocuments: defaultDocuments
          ftpsState: { to: ftpsState, default: Disabled }
          healthCheckEvictionTimeInMin:
            {
              to: '/.siteConfig.appSettings[name=WEBSITE_HEALTHCHECK_MAXPINGFAILURES].value',
              rename: *unlessZero,
              unless: appSettings.WEBSITE_HEALTHCHECK_MAXPINGFAILURES,
            }
          healthCheckPath: healthCheckPath
          http2Enabled: { to: http20Enabled, default: false }
          ipRestriction:
            to: ipSecurityRestrictions
            each: &restriction
              action: { to: action, default: Allow }
              description: description
              headers:
                to: headers
                fields:
                  xAzureFdid: x-azure-fdid
                  xFdHealthProbe: x-fd-healthprobe
                  xForwardedFor: x-forwarded-for
                  xForwardedHost: x-forwarded-host
              ipAddress: ipAddress
              name: name
              priority: { to: priority, default: 65000 }
              serviceTag: { to: ipAddress, set: { tag: ServiceTag } }
              virtualNetworkSubnetId: vnetSubnetResourceId
          ipRestrictionDefaultAction: { to: ipSecurityRestrictionsDefaultAction, default: Allow }
          loadBalancingMode: { to: loadBalancing, default: LeastRequests }
          managedPipelineMode: { to: managedPipelineMode, default: Integrated }
          minimumTlsCipherSuite: minTlsCipherSuite
          minimumTlsVersion: { to: minTlsVersion, default: '1.2' }
          remoteDebuggingEnabled: { to: remoteDebuggingEnabled, default: false }
          remoteDebuggingVersion: remoteDebuggingVersion
          scmIpRestriction: { to: scmIpSecurityRestrictions, each: *restriction }
          scmIpRestrictionDefaultAction: { to: scmIpSecurityRestrictionsDefaultAction, default: Allow }
          scmMinimumTlsVersion: { to: scmMinTlsVersion, default: '1.2' }
          scmUseMainIpRestriction: scmIpSecurityRestrictionsUseMain
          vnetRouteAllEnabled: /.outboundVnetRouting.applicationTraffic
          websocketsEnabled: { to: webSocketsEnabled, default: false }
          workerCount: { to: numberOfWorkers, rename: *unlessZero }
        alwaysOn: { to: alwaysOn, default: true }
        applicationStack:
          fields:
            dockerImageName: { to: linuxFxVersion, format: 'DOCKER|{}', unless: dockerRegistryUrl }
            dockerRegistryPassword:
              {
                to: '/.siteConfig.appSettings[name=DOCKER_REGISTRY_SERVER_PASSWORD].value',
                unless: appSettings.DOCKER_REGISTRY_SERVER_PASSWORD,
              }
            dockerRegistryUrl:
              - to: linuxFxVersion
                match: &host ^(?:https?://)?(.*?)/?$
                format: DOCKER|{1}/{dockerImageName}
                when: dockerImageName
              - {
                  to: '/.siteConfig.appSettings[name=DOCKER_REGISTRY_SERVER_URL].value',
                  unless: appSettings.DOCKER_REGISTRY_SERVER_URL,
                }
            dockerRegistryUsername:
              {
                to: '/.siteConfig.appSettings[name=DOCKER_REGISTRY_SERVER_USERNAME].value',
                unless: appSettings.DOCKER_REGISTRY_SERVER_USERNAME,
              }
            dotnetVersion: { to: linuxFxVersion, format: 'DOTNETCORE|{}' }
            goVersion: { to: linuxFxVersion, format: 'GO|{}' }
            javaServer: &java { ignore: it goes with javaVersion }
            javaServerVersion: *java
            # A later rule replaces an earlier one's value.
            javaVersion:
              - { to: linuxFxVersion, format: '{javaServer}|{javaServerVersion}-java{}' }
              - to: linuxFxVersion
                format: '{javaServer}|{javaServerVersion}-jre8'
                when: { javaVersion: /^8$/, javaServer: [JAVA, TOMCAT] }
                unless: { javaServer: TOMCAT, javaServerVersion: /\..*\./ }
              - to: linuxFxVersion
                format: JAVA|{javaServerVersion}
                when: { javaServer: JAVA, javaServerVersion: /u|\..*\./ }
            nodeVersion: { to: linuxFxVersion, format: 'NODE|{}' }
            phpVersion: { to: linuxFxVersion, format: 'PHP|{}' }
            pythonVersion: { to: linuxFxVersion, format: 'PYTHON|{}' }
            rubyVersion: { to: linuxFxVersion, format: 'RUBY|{}' }
        autoHealSetting:
          to: autoHealRules
          set: { /.siteConfig.autoHealEnabled: true }
          fields:
            action:
              to: actions
              fields: { actionType: actionType, minimumProcessExecutionTime: minProcessExecutionTime }
            trigger:
              to: triggers
              fields:
                requests: { to: requests, fields: &rate { count: count, interval: timeInterval } }
                slowRequest: { to: slowRequests, fields: { <<: *rate, timeTaken: timeTaken } }
                slowRequestWithPath: { to: slowRequestsWithPath, each: { <<: *rate, path: path, timeTaken: timeTaken } }
                # Single codes and ranges go into different lists.
                statusCode:
                  each:
                    count: &code { ignore: it goes with statusCodeRange }
                    interval: *code
                    path: *code
                    statusCodeRange:
                      - to: statusCodes[*].status
                        unless: &range { statusCodeRange: /-/ }
                        set: { 'statusCodes[*].count': '{count}', 'statusCodes[*].timeInterval': '{interval}' }
                      - { unless: *range, when: path, set: { 'statusCodes[*].path': '{path}' } }
                      - { unless: *range, when: subStatus, set: { 'statusCodes[*].subStatus': '{subStatus}' } }
                      - {
                          unless: *range,
                          when: win32StatusCode,
                          set: { 'statusCodes[*].win32Status': '{win32StatusCode}' },
                        }
                      - to: statusCodesRange[*].statusCodes
                        when: *range
                        set:
                          { 'statusCodesRange[*].count': '{count}', 'statusCodesRange[*].timeInterval': '{interval}' }
                      - { when: { <<: *range, path: true }, set: { 'statusCodesRange[*].path': '{path}' } }
                    subStatus: *code
                    win32StatusCode: *code
        localMysqlEnabled: localMySqlEnabled
        use32BitWorker: { to: use32BitWorkerProcess, default: true }
  status: &status
    defaultHostname: .defaultHostName
    hostingEnvironmentId: .hostingEnvironmentProfile.id
    identity: { to: identity, fields: { principalId: principalId, tenantId: tenantId } }
    kind: kind
    outboundIpAddresses: .outboundIpAddresses
    possibleOutboundIpAddresses: .possibleOutboundIpAddresses

LinuxFunctionApp:
  kind: web/Site
  name: '{name}'
  set: { kind: 'functionapp,linux' }
  warn: >-
    azurerm also gives a new app on a Consumption or Elastic Premium plan a content share: an app that exists keeps
    its own, but for a new one set WEBSITE_CONTENTSHARE and WEBSITE_CONTENTAZUREFILECONNECTIONSTRING
  fields:
    <<: *app
    builtinLoggingEnabled:
      - to: /.siteConfig.appSettings[name=AzureWebJobsDashboard].value
        format: &connection DefaultEndpointsProtocol=https;AccountName={storageAccountName};AccountKey={storageAccountAccessKey};EndpointSuffix=core.windows.net
        default: true
        when: { builtinLoggingEnabled: true, storageAccountAccessKey: true }
        unless: appSettings.AzureWebJobsDashboard
      - to: /.siteConfig.appSettings[name=AzureWebJobsDashboard__accountName].value
        format: '{storageAccountName}'
        default: true
        when: { builtinLoggingEnabled: true, storageUsesManagedIdentity: true }
        unless: appSettings.AzureWebJobsDashboard__accountName
      - to: /.siteConfig.appSettings[name=AzureWebJobsDashboard].value
        format: '@Microsoft.KeyVault(SecretUri={storageKeyVaultSecretId})'
        default: true
        when: { builtinLoggingEnabled: true, storageKeyVaultSecretId: true }
        unless: appSettings.AzureWebJobsDashboard
    clientCertificateMode: { to: .clientCertMode, default: Optional }
    contentShareForceDisabled: { ignore: no content share is ever added }
    dailyMemoryTimeQuota: { to: .dailyMemoryTimeQuota, default: 0 }
    functionsExtensionVersion:
      {
        to: '/.siteConfig.appSettings[name=FUNCTIONS_EXTENSION_VERSION].value',
        default: '~4',
        unless: appSettings.FUNCTIONS_EXTENSION_VERSION,
      }
    siteConfig:
      to: .siteConfig
      default: {}
      fields:
        <<: *config
        alwaysOn: alwaysOn
        applicationInsightsConnectionString:
          {
            to: '/.siteConfig.appSettings[name=APPLICATIONINSIGHTS_CONNECTION_STRING].value',
            unless: appSettings.APPLICATIONINSIGHTS_CONNECTION_STRING,
          }
        applicationInsightsKey:
          {
            to: '/.siteConfig.appSettings[name=APPINSIGHTS_INSTRUMENTATIONKEY].value',
            unless: appSettings.APPINSIGHTS_INSTRUMENTATIONKEY,
          }
        applicationStack:
          fields:
            docker:
              fields:
                imageName: &image { ignore: it goes with registryUrl }
                imageTag: *image
                registryPassword:
                  {
                    to: '/.siteConfig.appSettings[name=DOCKER_REGISTRY_SERVER_PASSWORD].value',
                    unless: appSettings.DOCKER_REGISTRY_SERVER_PASSWORD,
                  }
                registryUrl:
                  - { to: linuxFxVersion, match: *host, format: 'DOCKER|{1}/{imageName}:{imageTag}' }
                  - {
                      to: '/.siteConfig.appSettings[name=DOCKER_REGISTRY_SERVER_URL].value',
                      unless: appSettings.DOCKER_REGISTRY_SERVER_URL,
                    }
                registryUsername:
                  {
                    to: '/.siteConfig.appSettings[name=DOCKER_REGISTRY_SERVER_USERNAME].value',
                    unless: appSettings.DOCKER_REGISTRY_SERVER_USERNAME,
                  }
            dotnetVersion:
              - { to: linuxFxVersion, format: 'DOTNET|{}', unless: useDotnetIsolatedRuntime }
              - { to: linuxFxVersion, format: 'DOTNET-ISOLATED|{}', when: useDotnetIsolatedRuntime }
              - &runtime
                to: /.siteConfig.appSettings[name=FUNCTIONS_WORKER_RUNTIME].value
                format: dotnet
                unless: appSettings.FUNCTIONS_WORKER_RUNTIME
              - { <<: *runtime, format: dotnet-isolated, when: useDotnetIsolatedRuntime }
            javaVersion: [{ to: linuxFxVersion, format: 'JAVA|{}' }, { <<: *runtime, format: java }]
            nodeVersion: [{ to: linuxFxVersion, format: 'NODE|{}' }, { <<: *runtime, format: node }]
            powershellCoreVersion:
              [{ to: linuxFxVersion, format: 'POWERSHELL|{}' }, { <<: *runtime, format: powershell }]
            pythonVersion: [{ to: linuxFxVersion, format: 'PYTHON|{}' }, { <<: *runtime, format: python }]
            useCustomRuntime: { <<: *runtime, format: custom, when: useCustomRuntime }
            useDotnetIsolatedRuntime: { ignore: it goes with dotnetVersion }
        appScaleLimit: functionAppScaleLimit
        appServiceLogs:
          object: web/LogsConfig
          to: .httpLogs.fileSystem
          set: *on
          fields: { diskQuotaMb: { to: retentionInMb, default: 35 }, retentionPeriodDays: retentionInDays }
        elasticInstanceMinimum: minimumElasticInstanceCount
        preWarmedInstanceCount: preWarmedInstanceCount
        runtimeScaleMonitoringEnabled: functionsRuntimeScaleMonitoringEnabled
        use32BitWorker: { to: use32BitWorkerProcess, default: false }
    storageAccountAccessKey:
      to: /.siteConfig.appSettings[name=AzureWebJobsStorage].value
      format: *connection
      unless: appSettings.AzureWebJobsStorage
      warn: "the connection string is written for Azure's public cloud: in another, correct its EndpointSuffix"
    storageAccountName:
      to: /.siteConfig.appSettings[name=AzureWebJobsStorage__accountName].value
      ref: storage/StorageAccount
      yields: name
      when: storageUsesManagedIdentity
      unless: appSettings.AzureWebJobsStorage__accountName
    storageKeyVaultSecretId:
      to: /.siteConfig.appSettings[name=AzureWebJobsStorage].value
      format: '@Microsoft.KeyVault(SecretUri={})'
      ref: keyvault/Secret
      yields: .secretUri
      unless: appSettings.AzureWebJobsStorage
    storageUsesManagedIdentity: { ignore: it goes with storageAccountName }
  status: *status
