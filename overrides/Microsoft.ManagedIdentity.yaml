# yaml-language-server: $schema=schema.json

Microsoft.ManagedIdentity/userAssignedIdentities:
  oneWriteAtATime: true
  connection:
    details:
      clientId: { path: properties.clientId }
      principalId: { path: properties.principalId }
      tenantId: { path: properties.tenantId }
  referredToAs: ^(identity|userAssignedIdentities)$|(userAssigned|Reference)Identity$|(^|userAssigned|^managed)IdentityId$
  source:
    - '@azure/arm-msi 2.2.0'

Microsoft.ManagedIdentity/userAssignedIdentities/federatedIdentityCredentials:
  required: [properties, issuer, subject, audiences]
  errors:
    - message: Issuer and subject combination already exists
      class: terminal
      advice: another credential of this identity has the same issuer and subject, so adopt that one or delete it
  source:
    - https://github.com/Azure/bicep-types-az/issues/2054
