# yaml-language-server: $schema=schema.json
Configuration:
  kind: appconfiguration/ConfigurationStore
  fields:
    dataPlaneProxyAuthenticationMode: { to: .dataPlaneProxy.authenticationMode, default: Local }
    dataPlaneProxyPrivateLinkDelegationEnabled:
      { to: .dataPlaneProxy.privateLinkDelegation, as: enabled, default: false }
    encryption:
      to: .encryption.keyVaultProperties
      fields:
        identityClientId: { to: identityClientId, ref: managedidentity/UserAssignedIdentity, yields: .clientId }
        keyVaultKeyIdentifier: { to: keyIdentifier, ref: keyvault/Key, yields: .keyUriWithVersion }
    identity: { to: identity, fields: { identityIds: userAssignedIdentities, type: type } }
    localAuthEnabled: { to: .disableLocalAuth, as: not, default: true }
    location: location
    publicNetworkAccess: .publicNetworkAccess
    purgeProtectionEnabled: { to: .enablePurgeProtection, default: false }
    replica:
      object: appconfiguration/Replica
      name: '{name}'
      each: { location: location, name: { ignore: it names the object } }
    sku: { to: sku.name, default: free }
    # The free tier refuses any value, so azurerm leaves its default out.
    softDeleteRetentionDays: { to: .softDeleteRetentionInDays, rename: { 7: null } }
    tags: tags
  status:
    endpoint: .endpoint
    identity: { to: identity, fields: { principalId: principalId, tenantId: tenantId } }
