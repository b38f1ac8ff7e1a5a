# yaml-language-server: $schema=schema.json
Registry:
  kind: containerregistry/Registry
  fields:
    adminEnabled: { to: .adminUserEnabled, default: false }
    anonymousPullEnabled: { to: .anonymousPullEnabled, default: false }
    azureadAuthenticationAsArmPolicyEnabled: { to: .policies.azureADAuthenticationAsArmPolicy.status, as: enabled }
    dataEndpointEnabled: { to: .dataEndpointEnabled, default: false }
    encryption:
      to: .encryption
      set: { status: enabled }
      fields:
        identityClientId:
          { to: keyVaultProperties.identity, ref: managedidentity/UserAssignedIdentity, yields: .clientId }
        keyVaultKeyId: { to: keyVaultProperties.keyIdentifier, ref: keyvault/Key, yields: .keyUriWithVersion }
    exportPolicyEnabled: { to: .policies.exportPolicy.status, as: enabled, default: true }
    georeplications:
      object: containerregistry/Replication
      name: '{location}'
      as: location
      each:
        location: location
        regionalEndpointEnabled: { to: .regionEndpointEnabled, default: false }
        tags: tags
        zoneRedundancyEnabled: &zones { to: .zoneRedundancy, as: enabled, default: false }
    identity: { to: identity, fields: { identityIds: userAssignedIdentities, type: type } }
    location: location
    networkRuleBypassOption: { to: .networkRuleBypassOptions, default: AzureServices }
    networkRuleSet:
      to: .networkRuleSet
      fields:
        defaultAction: { to: defaultAction, default: Allow }
        ipRule: { to: ipRules, each: { action: action, ipRange: value } }
    publicNetworkAccessEnabled: { to: .publicNetworkAccess, as: enabled, default: true }
    quarantinePolicyEnabled: { to: .policies.quarantinePolicy.status, as: enabled, default: false }
    retentionPolicyInDays:
      to: .policies.retentionPolicy.days
      unless: { retentionPolicyInDays: 0 }
      set: { .policies.retentionPolicy.status: enabled }
    roleAssignmentMode: .roleAssignmentMode
    sku: sku.name
    tags: tags
    trustPolicyEnabled: { to: .policies.trustPolicy.status, as: enabled }
    zoneRedundancyEnabled: *zones
  status:
    dataEndpointHostNames: .dataEndpointHostNames
    identity: { to: identity, fields: { principalId: principalId, tenantId: tenantId } }
    loginServer: .loginServer
