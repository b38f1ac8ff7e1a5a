# yaml-language-server: $schema=schema.json

Microsoft.App/connectedEnvironments/certificates:
  secret: [properties.value]

Microsoft.App/connectedEnvironments/daprComponents: &dapr
  parts:
    - { path: properties.secrets, read: { method: POST, at: listSecrets }, within: value, carried: true }
  source:
    - '@azure/arm-appcontainers 4.0.0'
    - recorded traffic of Azure/azure-cli-extensions

Microsoft.App/containerApps:
  names: { maxLength: 32 }
  refs:
    environmentId: Microsoft.App/managedEnvironments
  immutable: [properties.environmentId, properties.managedEnvironmentId]
  parts: &secrets
    - { path: properties.configuration.secrets, read: { method: POST, at: listSecrets }, within: value, carried: true }
  readiness: { path: properties.runningStatus, usable: [Running, Ready], advice: start the app if it is stopped }
  # Each revision needs a new suffix, and a PATCH would keep the last one.
  putOnly: [properties.template]
  notSentBack:
    - properties.template.revisionSuffix
    - &vaultSecret
      paths: ['properties.configuration.secrets[*].value']
      when: { path: 'properties.configuration.secrets[*].keyVaultUrl', isNot: [null, ''] }
  errors:
    - message: revision with suffix .*already exists
      class: terminal
      advice: change template.revisionSuffix along with the template, or leave it out
  connection:
    details:
      endpoint: { path: properties.configuration.ingress.fqdn }
  upjetConnection:
    - keys:
        attribute.custom_domain_verification_id: { path: properties.customDomainVerificationId }
  clearedBy: { properties.configuration.ingress: null }
  source:
    - '@azure/arm-appcontainers 4.0.0'
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/0134cc695e2c49c9516490f8ad75bcbf40bfc0c6/internal/services/containerapps/container_app_resource.go
    - https://github.com/hashicorp/terraform-provider-azurerm/pull/23958
    - https://github.com/microsoft/azure-container-apps/issues/650
    - https://github.com/Azure/terraform-azurerm-avm-res-app-containerapp/issues/115
    - https://github.com/Azure/azure-cli/issues/32272
    - https://github.com/Azure/terraform-azurerm-avm-res-app-containerapp/pull/149

Microsoft.App/containerApps/authConfigs:
  errors:
    - { code: AuthConfigSecretRefNotFound, class: wait, advice: Add the secret to the app's configuration.secrets }
  source:
    - recorded traffic of Azure/azure-cli

Microsoft.App/jobs:
  names: { maxLength: 32 }
  refs:
    environmentId: Microsoft.App/managedEnvironments
  immutable: [properties.environmentId]
  parts: *secrets
  notSentBack: [*vaultSecret]
  exclusive:
    - - properties.configuration.manualTriggerConfig
      - properties.configuration.scheduleTriggerConfig
      - properties.configuration.eventTriggerConfig
  unshown: ['properties.template.containers[*].resources.ephemeralStorage']
  source:
    - '@azure/arm-appcontainers 4.0.0'
    - recorded traffic of Azure/azure-cli

Microsoft.App/managedEnvironments:
  secret: [dataDogConfiguration.key, 'headers[*].value']
  immutable:
    - properties.vnetConfiguration.infrastructureSubnetId
    - properties.vnetConfiguration.internal
    - properties.zoneRedundant
    - properties.infrastructureResourceGroup
  referredToAs: ^managedEnvironmentId$
  alwaysSent: { properties: {} }
  derived:
    properties.appLogsConfiguration.destination: [properties.appLogsConfiguration.logAnalyticsConfiguration]
    # Two names for one switch.
    properties.peerAuthentication.mtls.enabled: [properties.peerTrafficConfiguration]
    properties.peerTrafficConfiguration.encryption.enabled: [properties.peerAuthentication]
  clearedBy: { properties.appLogsConfiguration.logAnalyticsConfiguration: null }
  errors:
    - message: LogAnalyticsConfiguration is invalid
      class: terminal
      advice: give logAnalyticsConfiguration the workspace's customerId and sharedKey, as Azure never shows the key
  source:
    - https://github.com/pulumi/pulumi-azure-native/issues/2578
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/02c4d19af540fab27de6b44a0bb9ba21255cef9a/internal/services/containerapps/container_app_environment_resource.go
    - https://github.com/hashicorp/terraform-provider-azurerm/issues/29244

Microsoft.App/managedEnvironments/certificates:
  secret: [properties.value]

Microsoft.App/managedEnvironments/daprComponents: *dapr

Microsoft.App/managedEnvironments/managedCertificates:
  errors:
    - code: RequireCustomHostnameInEnvironment
      class: wait
      advice: First add the host to an app's ingress.customDomains, without a certificate
  source:
    - https://github.com/pulumi/pulumi-azure-native/issues/2614

Microsoft.App/managedEnvironments/storages:
  errors:
    - code: ManagedEnvironmentStorageUpdateBadRequest
      class: terminal
      advice: Make a storage with another name, and mount that one
  source:
    - https://github.com/microsoft/azure-container-apps/issues/1255

Microsoft.App/sessionPools:
  refs:
    environmentId: Microsoft.App/managedEnvironments
