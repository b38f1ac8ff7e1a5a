# yaml-language-server: $schema=schema.json

Microsoft.AppPlatform/Spring/apiPortals:
  notSentBack: [properties.url]
  masks: { properties.ssoProperties.clientId: '^\*$' }
  source:
    - recorded traffic of Azure/azure-cli-extensions

Microsoft.AppPlatform/Spring/apps:
  readOnly: [identity.principalId, identity.tenantId]

Microsoft.AppPlatform/Spring/apps/deployments:
  unshown: [properties.deploymentSettings.scale]
  source:
    - recorded traffic of Azure/azure-cli-extensions

Microsoft.AppPlatform/Spring/certificates:
  unshown: [properties.content]
  source:
    - recorded traffic of Azure/azure-cli-extensions

Microsoft.AppPlatform/Spring/configServers: &setting
  alwaysExists: true
  source:
    - https://github.com/pulumi/pulumi-azure-native/blob/89e1a692ae96bd759f119a4288cdde930a1ea4bc/provider/pkg/openapi/defaults/defaultResourcesState.go

Microsoft.AppPlatform/Spring/monitoringSettings: *setting

Microsoft.AppPlatform/Spring/apps/bindings:
  secret: [properties.key]
