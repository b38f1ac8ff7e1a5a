# yaml-language-server: $schema=schema.json
Factory:
  kind: datafactory/Factory
  fields:
    customerManagedKeyId:
      - { to: .encryption.vaultBaseUrl, match: &key '^(https://[^/]+/)keys/([^/]+)/?(.*)$', format: '{1}' }
      - { to: .encryption.keyName, match: *key, format: '{2}' }
      - { to: .encryption.keyVersion, match: *key, format: '{3}' }
    customerManagedKeyIdentityId: .encryption.identity.userAssignedIdentity
    githubConfiguration:
      to: .repoConfiguration
      set: { type: FactoryGitHubConfiguration }
      fields:
        <<: &repository
          accountName: accountName
          branchName: collaborationBranch
          publishingEnabled: { to: disablePublish, as: not, default: true }
          repositoryName: repositoryName
          rootFolder: rootFolder
        gitUrl: hostName
    globalParameter:
      to: .globalParameters
      key: name
      each: { name: { ignore: it is the key }, type: type, value: value }
    identity: { to: identity, fields: { identityIds: userAssignedIdentities, type: type } }
    location: location
    managedVirtualNetworkEnabled:
      object: datafactory/ManagedVirtualNetwork
      name: default
      when: managedVirtualNetworkEnabled
      set: { properties: {} }
    publicNetworkEnabled: { to: .publicNetworkAccess, as: enabled, default: true }
    purviewId: { to: .purviewConfiguration.purviewResourceId, ref: purview/Account }
    tags: tags
    vstsConfiguration:
      to: .repoConfiguration
      set: { type: FactoryVSTSConfiguration }
      fields: { <<: *repository, projectName: projectName, tenantId: tenantId }
  status:
    identity: { to: identity, fields: { principalId: principalId, tenantId: tenantId } }
