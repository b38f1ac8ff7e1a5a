# yaml-language-server: $schema=schema.json

Microsoft.ManagedIdentity/userAssignedIdentities:
  connection:
    details:
      clientId: { path: properties.clientId }
      principalId: { path: properties.principalId }
      tenantId: { path: properties.tenantId }
  referredToAs: ^(identity|userAssignedIdentities)$|(userAssigned|Reference)Identity$|(^|userAssigned|^managed)IdentityId$

Microsoft.ManagedIdentity/userAssignedIdentities/federatedIdentityCredentials:
  required: [properties, issuer, subject, audiences]
