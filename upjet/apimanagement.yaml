# yaml-language-server: $schema=schema.json
Management:
  kind: apimanagement/Service
  fields:
    additionalLocation:
      to: .additionalLocations
      each:
        capacity: { to: sku.capacity, defaultFrom: skuName, match: '(\d+)$', format: '{1}' }
        gatewayDisabled: { to: disableGateway, default: false }
        location: [location, { set: { sku.name: Premium } }]
        publicIpAddressId: publicIpAddressId
        virtualNetworkConfiguration: { fields: { subnetId: virtualNetworkConfiguration.subnetResourceId } }
        zones: zones
    certificate:
      to: .certificates
      each: { certificatePassword: certificatePassword, encodedCertificate: encodedCertificate, storeName: storeName }
    clientCertificateEnabled: .enableClientCertificate
    delegation:
      object: apimanagement/DelegationPortalSetting
      fields:
        subscriptionsEnabled: { to: .subscriptions.enabled, default: false }
        url: .url
        userRegistrationEnabled: { to: .userRegistration.enabled, default: false }
        validationKey: .validationKey
    gatewayDisabled: { to: .disableGateway, default: false }
    hostnameConfiguration:
      fields:
        developerPortal:
          to: .hostnameConfigurations
          set: { type: DeveloperPortal }
          each: &host
            certificate: encodedCertificate
            certificatePassword: certificatePassword
            hostName: hostName
            keyVaultCertificateId: keyVaultId
            keyVaultId: keyVaultId
            negotiateClientCertificate: { to: negotiateClientCertificate, default: false }
            sslKeyvaultIdentityClientId:
              { to: identityClientId, ref: managedidentity/UserAssignedIdentity, yields: .clientId }
        management: { to: .hostnameConfigurations, set: { type: Management }, each: *host }
        portal: { to: .hostnameConfigurations, set: { type: Portal }, each: *host }
        proxy:
          to: .hostnameConfigurations
          set: { type: Proxy }
          each: { <<: *host, defaultSslBinding: defaultSslBinding }
        scm: { to: .hostnameConfigurations, set: { type: Scm }, each: *host }
    identity: { to: identity, fields: { identityIds: userAssignedIdentities, type: type } }
    location: location
    minApiVersion: .apiVersionConstraint.minApiVersion
    notificationSenderEmail: .notificationSenderEmail
    protocols:
      to: .customProperties
      fields:
        http2Enabled: { to: '[Microsoft.WindowsAzure.ApiManagement.Gateway.Protocols.Server.Http2]', default: false }
        enableHttp2: '[Microsoft.WindowsAzure.ApiManagement.Gateway.Protocols.Server.Http2]'
    publicIpAddressId: .publicIpAddressId
    publicNetworkAccessEnabled: { to: .publicNetworkAccess, as: enabled, default: true }
    publisherEmail: .publisherEmail
    publisherName: .publisherName
    security:
      to: .customProperties
      default: {}
      fields:
        backendSsl30Enabled:
          { to: '[Microsoft.WindowsAzure.ApiManagement.Gateway.Security.Backend.Protocols.Ssl30]', default: false }
        enableBackendSsl30: '[Microsoft.WindowsAzure.ApiManagement.Gateway.Security.Backend.Protocols.Ssl30]'
        backendTls10Enabled:
          { to: '[Microsoft.WindowsAzure.ApiManagement.Gateway.Security.Backend.Protocols.Tls10]', default: false }
        enableBackendTls10: '[Microsoft.WindowsAzure.ApiManagement.Gateway.Security.Backend.Protocols.Tls10]'
        backendTls11Enabled:
          { to: '[Microsoft.WindowsAzure.ApiManagement.Gateway.Security.Backend.Protocols.Tls11]', default: false }
        enableBackendTls11: '[Microsoft.WindowsAzure.ApiManagement.Gateway.Security.Backend.Protocols.Tls11]'
        frontendSsl30Enabled:
          {
            to: '[Microsoft.WindowsAzure.ApiManagement.Gateway.Security.Protocols.Ssl30]',
            default: false,
            unless: &consumption { skuName: /^Consumption/ },
          }
        enableFrontendSsl30: '[Microsoft.WindowsAzure.ApiManagement.Gateway.Security.Protocols.Ssl30]'
        frontendTls10Enabled:
          { to: '[Microsoft.WindowsAzure.ApiManagement.Gateway.Security.Protocols.Tls10]', default: false }
        enableFrontendTls10: '[Microsoft.WindowsAzure.ApiManagement.Gateway.Security.Protocols.Tls10]'
        frontendTls11Enabled:
          { to: '[Microsoft.WindowsAzure.ApiManagement.Gateway.Security.Protocols.Tls11]', default: false }
        enableFrontendTls11: '[Microsoft.WindowsAzure.ApiManagement.Gateway.Security.Protocols.Tls11]'
        tlsEcdheEcdsaWithAes128CbcShaCiphersEnabled:
          {
            to: '[Microsoft.WindowsAzure.ApiManagement.Gateway.Security.Ciphers.TLS_ECDHE_ECDSA_WITH_AES_128_CBC_SHA]',
            default: false,
            unless: *consumption,
          }
        tlsEcdheEcdsaWithAes256CbcShaCiphersEnabled:
          {
            to: '[Microsoft.WindowsAzure.ApiManagement.Gateway.Security.Ciphers.TLS_ECDHE_ECDSA_WITH_AES_256_CBC_SHA]',
            default: false,
            unless: *consumption,
          }
        tlsEcdheRsaWithAes128CbcShaCiphersEnabled:
          {
            to: '[Microsoft.WindowsAzure.ApiManagement.Gateway.Security.Ciphers.TLS_ECDHE_RSA_WITH_AES_128_CBC_SHA]',
            default: false,
            unless: *consumption,
          }
        tlsEcdheRsaWithAes256CbcShaCiphersEnabled:
          {
            to: '[Microsoft.WindowsAzure.ApiManagement.Gateway.Security.Ciphers.TLS_ECDHE_RSA_WITH_AES_256_CBC_SHA]',
            default: false,
            unless: *consumption,
          }
        tlsRsaWithAes128CbcSha256CiphersEnabled:
          {
            to: '[Microsoft.WindowsAzure.ApiManagement.Gateway.Security.Ciphers.TLS_RSA_WITH_AES_128_CBC_SHA256]',
            default: false,
            unless: *consumption,
          }
        tlsRsaWithAes128CbcShaCiphersEnabled:
          {
            to: '[Microsoft.WindowsAzure.ApiManagement.Gateway.Security.Ciphers.TLS_RSA_WITH_AES_128_CBC_SHA]',
            default: false,
            unless: *consumption,
          }
        tlsRsaWithAes128GcmSha256CiphersEnabled:
          {
            to: '[Microsoft.WindowsAzure.ApiManagement.Gateway.Security.Ciphers.TLS_RSA_WITH_AES_128_GCM_SHA256]',
            default: false,
            unless: *consumption,
          }
        tlsRsaWithAes256CbcSha256CiphersEnabled:
          {
            to: '[Microsoft.WindowsAzure.ApiManagement.Gateway.Security.Ciphers.TLS_RSA_WITH_AES_256_CBC_SHA256]',
            default: false,
            unless: *consumption,
          }
        tlsRsaWithAes256CbcShaCiphersEnabled:
          {
            to: '[Microsoft.WindowsAzure.ApiManagement.Gateway.Security.Ciphers.TLS_RSA_WITH_AES_256_CBC_SHA]',
            default: false,
            unless: *consumption,
          }
        tlsRsaWithAes256GcmSha384CiphersEnabled:
          {
            to: '[Microsoft.WindowsAzure.ApiManagement.Gateway.Security.Ciphers.TLS_RSA_WITH_AES_256_GCM_SHA384]',
            default: false,
            unless: *consumption,
          }
        tripleDesCiphersEnabled:
          {
            to: '[Microsoft.WindowsAzure.ApiManagement.Gateway.Security.Ciphers.TripleDes168]',
            default: false,
            unless: *consumption,
          }
    signIn: { object: apimanagement/SigninPortalSetting, fields: { enabled: .enabled } }
    # Azure lets anyone sign up to a new service's portal, and azurerm turns that off.
    signUp:
      object: apimanagement/SignupPortalSetting
      unless: { skuName: /^Consumption|V2_/ }
      default: {}
      fields:
        enabled: { to: .enabled, default: false }
        termsOfService:
          to: .termsOfService
          fields: { consentRequired: consentRequired, enabled: enabled, text: text }
    skuName:
      - { to: sku.name, match: '^(\w+)_\d+$', format: '{1}' }
      - { to: sku.capacity, match: '_(\d+)$', format: '{1}' }
    tags: tags
    tenantAccess: { object: apimanagement/Tenant, name: access, fields: { enabled: .enabled } }
    virtualNetworkConfiguration: { fields: { subnetId: .virtualNetworkConfiguration.subnetResourceId } }
    virtualNetworkType: { to: .virtualNetworkType, default: None }
    zones: zones
  status:
    developerPortalUrl: .developerPortalUrl
    gatewayRegionalUrl: .gatewayRegionalUrl
    gatewayUrl: .gatewayUrl
    identity: { to: identity, fields: { principalId: principalId, tenantId: tenantId } }
    managementApiUrl: .managementApiUrl
    portalUrl: .portalUrl
    privateIpAddresses: .privateIPAddresses
    publicIpAddresses: .publicIPAddresses
    scmUrl: .scmUrl

API:
  kind: apimanagement/Api
  parent: resourceGroupName/apiManagementName
  name: '{$name};rev={revision}'
  fields:
    apiType: [.type, .apiType]
    contact: { to: .contact, fields: { email: email, name: name, url: url } }
    description: .description
    displayName: .displayName
    import:
      fields:
        contentFormat: .format
        contentValue: .value
        wsdlSelector: { to: .wsdlSelector, fields: { endpointName: wsdlEndpointName, serviceName: wsdlServiceName } }
    license: { to: .license, fields: { name: name, url: url } }
    oauth2Authorization:
      to: .authenticationSettings.oAuth2
      fields: { authorizationServerName: authorizationServerId, scope: scope }
    openidAuthentication:
      to: .authenticationSettings.openid
      fields: { bearerTokenSendingMethods: bearerTokenSendingMethods, openidProviderName: openidProviderId }
    path: { to: .path, initial: '' }
    protocols: .protocols
    revisionDescription: .apiRevisionDescription
    serviceUrl: .serviceUrl
    sourceApiId: { to: .sourceApiId, ref: apimanagement/Api }
    subscriptionKeyParameterNames: { to: .subscriptionKeyParameterNames, fields: { header: header, query: query } }
    subscriptionRequired: { to: .subscriptionRequired, default: true }
    termsOfServiceUrl: .termsOfServiceUrl
    version: .apiVersion
    versionDescription: .apiVersionDescription
    versionSetId: { to: .apiVersionSetId, ref: apimanagement/ApiVersionSet }
  status:
    isCurrent: .isCurrent
    isOnline: .isOnline
