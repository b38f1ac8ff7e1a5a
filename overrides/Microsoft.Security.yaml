# yaml-language-server: $schema=schema.json

Microsoft.Security/advancedThreatProtectionSettings: &setting
  alwaysExists: true
  source:
    - https://github.com/pulumi/pulumi-azure-native/blob/89e1a692ae96bd759f119a4288cdde930a1ea4bc/provider/pkg/openapi/defaults/defaultResourcesState.go

Microsoft.Security/defenderForStorageSettings: *setting

Microsoft.Security/automations:
  secret: ['actions[*].uri']

Microsoft.Security/iotSecuritySolutions:
  refs: { workspace: Microsoft.OperationalInsights/workspaces, iotHubs: Microsoft.Devices/IotHubs }

Microsoft.Security/pricings:
  alwaysExists: true
  # Each tier has extensions of its own, and a change of tier resets them.
  derived: { properties.pricingTier: [properties.extensions, properties.subPlan] }
  steps: [{ paths: [properties.extensions] }]
  notSentBack:
    - paths: ['properties.extensions[*].additionalExtensionProperties']
      when: { path: 'properties.extensions[*].isEnabled', is: ['False'] }
  source:
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/0102f942bf0f9a1d26fef87d7894d4635aec1149/internal/services/securitycenter/security_center_subscription_pricing_resource.go

Microsoft.Security/securityConnectors/devops:
  secret: [authorization.code]

Microsoft.Security/workspaceSettings:
  refs: { workspaceId: Microsoft.OperationalInsights/workspaces }
