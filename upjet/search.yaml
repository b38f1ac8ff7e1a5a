# yaml-language-server: $schema=schema.json
Service:
  kind: search/SearchService
  fields:
    allowedIps: .networkRuleSet.ipRules[*].value
    authenticationFailureMode: .authOptions.aadOrApiKey.aadAuthFailureMode
    customerManagedKeyEnforcementEnabled: { to: .encryptionWithCmk.enforcement, as: enabled, default: false }
    hostingMode: { to: .hostingMode, default: Default }
    identity: { to: identity, fields: { identityIds: userAssignedIdentities, type: type } }
    localAuthenticationEnabled: { to: .disableLocalAuth, as: not, default: true }
    location: location
    networkRuleBypassOption: { to: .networkRuleSet.bypass, default: None }
    partitionCount: { to: .partitionCount, default: 1 }
    publicNetworkAccessEnabled: { to: .publicNetworkAccess, as: enabled, default: true }
    replicaCount: { to: .replicaCount, default: 1 }
    semanticSearchSku: { to: .semanticSearch, default: disabled }
    sku: sku.name
    tags: tags
  status:
    customerManagedKeyEncryptionComplianceStatus: .encryptionWithCmk.encryptionComplianceStatus
    endpoint: .endpoint
    identity: { to: identity, fields: { principalId: principalId, tenantId: tenantId } }
