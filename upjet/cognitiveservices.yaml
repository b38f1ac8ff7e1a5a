# yaml-language-server: $schema=schema.json
Account:
  kind: cognitiveservices/Account
  fields:
    customerManagedKey:
      to: .encryption
      set: { keySource: Microsoft.KeyVault }
      fields:
        identityClientId:
          { to: keyVaultProperties.identityClientId, ref: managedidentity/UserAssignedIdentity, yields: .clientId }
        keyVaultKeyId:
          - { to: keyVaultProperties.keyVaultUri, match: &key '^(https://[^/]+/)keys/([^/]+)/?(.*)$', format: '{1}' }
          - { to: keyVaultProperties.keyName, match: *key, format: '{2}' }
          - { to: keyVaultProperties.keyVersion, match: *key, format: '{3}' }
    customQuestionAnsweringSearchServiceId: { to: .apiProperties.qnaAzureSearchEndpointId, ref: search/SearchService }
    customQuestionAnsweringSearchServiceKey: .apiProperties.qnaAzureSearchEndpointKey
    customSubdomainName: .customSubDomainName
    dynamicThrottlingEnabled: .dynamicThrottlingEnabled
    fqdns: .allowedFqdnList
    identity: { to: identity, fields: { identityIds: userAssignedIdentities, type: type } }
    kind: kind
    localAuthEnabled: { to: .disableLocalAuth, as: not, default: true }
    location: location
    metricsAdvisorAadClientId: .apiProperties.aadClientId
    metricsAdvisorAadTenantId: .apiProperties.aadTenantId
    metricsAdvisorSuperUserName: .apiProperties.superUser
    metricsAdvisorWebsiteName: .apiProperties.websiteName
    networkAcls:
      to: .networkAcls
      fields:
        bypass: bypass
        defaultAction: defaultAction
        ipRules: ipRules[*].value
        virtualNetworkRules:
          to: virtualNetworkRules
          each:
            ignoreMissingVnetServiceEndpoint: { to: ignoreMissingVnetServiceEndpoint, default: false }
            subnetId: id
    networkInjection: { to: .networkInjections, each: { scenario: scenario, subnetId: subnetArmId } }
    outboundNetworkAccessRestricted: { to: .restrictOutboundNetworkAccess, default: false }
    projectManagementEnabled: { to: .allowProjectManagement, default: false }
    publicNetworkAccessEnabled: { to: .publicNetworkAccess, as: enabled, default: true }
    qnaRuntimeEndpoint: .apiProperties.qnaRuntimeEndpoint
    skuName: sku.name
    storage:
      to: .userOwnedStorage
      each:
        identityClientId: { to: identityClientId, ref: managedidentity/UserAssignedIdentity, yields: .clientId }
        storageAccountId: { to: resourceId, ref: storage/StorageAccount }
    tags: tags
  status:
    endpoint: .endpoint
    identity: { to: identity, fields: { principalId: principalId, tenantId: tenantId } }

Deployment:
  kind: cognitiveservices/Deployment
  parent: cognitiveAccountId
  fields:
    dynamicThrottlingEnabled: { refuse: Azure's schema has it as read-only }
    model: { to: .model, fields: { format: format, name: name, version: version } }
    raiPolicyName: .raiPolicyName
    sku:
      to: sku
      fields: { capacity: { to: capacity, default: 1 }, family: family, name: name, size: size, tier: tier }
    versionUpgradeOption: { to: .versionUpgradeOption, default: OnceNewDefaultVersionAvailable }
