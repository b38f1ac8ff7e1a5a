# yaml-language-server: $schema=schema.json
UserAssignedIdentity:
  kind: managedidentity/UserAssignedIdentity
  name: '{name}'
  fields:
    isolationScope: .isolationScope
    location: location
    tags: tags
  status:
    clientId: .clientId
    principalId: .principalId
    tenantId: .tenantId

FederatedIdentityCredential:
  kind: managedidentity/FederatedIdentityCredential
  parent: [userAssignedIdentityId, parentId]
  fields:
    audience: .audiences
    issuer: .issuer
    resourceGroupName: { ignore: the identity says which group it is in }
    subject: .subject
