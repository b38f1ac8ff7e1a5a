# yaml-language-server: $schema=schema.json

Microsoft.App/connectedEnvironments/certificates:
  secret: [properties.value]

Microsoft.App/containerApps:
  names: { maxLength: 32 }
  refs:
    environmentId: Microsoft.App/managedEnvironments
  immutable: [properties.environmentId]

Microsoft.App/jobs:
  names: { maxLength: 32 }
  refs:
    environmentId: Microsoft.App/managedEnvironments
  immutable: [properties.environmentId]

Microsoft.App/managedEnvironments:
  secret: [dataDogConfiguration.key, 'headers[*].value']
  immutable:
    - properties.vnetConfiguration.infrastructureSubnetId
    - properties.vnetConfiguration.internal
    - properties.zoneRedundant
    - properties.infrastructureResourceGroup
  referredToAs: ^managedEnvironmentId$

Microsoft.App/managedEnvironments/certificates:
  secret: [properties.value]

Microsoft.App/sessionPools:
  refs:
    environmentId: Microsoft.App/managedEnvironments
