# yaml-language-server: $schema=schema.json

Microsoft.App/connectedEnvironments/certificates:
  secret: [properties.value]

Microsoft.App/containerApps:
  names: { maxLength: 32 }
  refs:
    environmentId: Microsoft.App/managedEnvironments
  immutable: [properties.environmentId]
  parts: &secrets
    - { path: properties.configuration.secrets, read: { method: POST, at: listSecrets }, within: value, carried: true }
  source:
    - '@azure/arm-appcontainers 4.0.0'

Microsoft.App/jobs:
  names: { maxLength: 32 }
  refs:
    environmentId: Microsoft.App/managedEnvironments
  immutable: [properties.environmentId]
  parts: *secrets
  source:
    - '@azure/arm-appcontainers 4.0.0'

Microsoft.App/managedEnvironments:
  secret: [dataDogConfiguration.key, 'headers[*].value']
  immutable:
    - properties.vnetConfiguration.infrastructureSubnetId
    - properties.vnetConfiguration.internal
    - properties.zoneRedundant
    - properties.infrastructureResourceGroup
  referredToAs: ^managedEnvironmentId$
  alwaysSent: { properties: {} }
  source:
    - https://github.com/pulumi/pulumi-azure-native/issues/2578

Microsoft.App/managedEnvironments/certificates:
  secret: [properties.value]

Microsoft.App/sessionPools:
  refs:
    environmentId: Microsoft.App/managedEnvironments
