# yaml-language-server: $schema=schema.json

Microsoft.Insights/actionGroups:
  refs: { automationAccountId: Microsoft.Automation/automationAccounts }
  secret: [callbackUrl, httpTriggerUrl]
  referredToAs: ^actionGroupId$

Microsoft.Insights/activityLogAlerts:
  refs:
    scopes: true

Microsoft.Insights/autoscalesettings:
  refs:
    targetResourceUri: true
    metricResourceUri: true
  immutable: [properties.targetResourceUri]
  source:
    - https://github.com/Azure/Moodle/issues/311

Microsoft.Insights/components:
  connection:
    details:
      appId: { path: properties.AppId }
      connectionString: { path: properties.ConnectionString }
      instrumentationKey: { path: properties.InstrumentationKey }
  upjetConnection:
    - keys:
        attribute.connection_string: { path: properties.ConnectionString }
        attribute.instrumentation_key: { path: properties.InstrumentationKey }
  holdsData: true
  patchOnly: [properties.CustomMetricsOptedInType]
  falseByDefault: [properties.DisableIpMasking, properties.DisableLocalAuth, properties.ForceCustomerStorageForProfiler]
  source:
    - https://github.com/Azure/terraform-provider-azapi/issues/422
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/046c52c3feb068b8548fb3f0be282c59fdf86a48/internal/services/applicationinsights/application_insights_resource.go

Microsoft.Insights/components/analyticsItems:
  skip: true

Microsoft.Insights/components/exportconfiguration:
  secret: [DestinationAddress]

Microsoft.Insights/components/linkedStorageAccounts:
  refs: { linkedStorageAccount: Microsoft.Storage/storageAccounts }

Microsoft.Insights/components/myanalyticsItems:
  skip: true

Microsoft.Insights/components/pricingPlans:
  derived: { properties.stopSendNotificationWhenHitCap: [properties.DisableNotificationWhenHitCap] }
  source:
    - recorded traffic of Azure/azure-service-operator

Microsoft.Insights/components/ProactiveDetectionConfigs:
  alwaysExists: true
  source:
    - https://github.com/pulumi/pulumi-azure-native/blob/89e1a692ae96bd759f119a4288cdde930a1ea4bc/provider/pkg/openapi/defaults/defaultResourcesState.go

Microsoft.Insights/dataCollectionEndpoints:
  referredToAs: ^dataCollectionEndpointId$

Microsoft.Insights/dataCollectionRuleAssociations:
  foundOn:
    apiVersion: 2022-06-01
    tracked: /(virtualMachines|virtualMachineScaleSets|machines|managedClusters|connectedClusters)$

Microsoft.Insights/dataCollectionRules:
  referredToAs: dataCollectionRuleId$
  immutable: [kind]
  errors:
    - { code: InvalidOutputTable, class: wait, advice: the workspace must first have the output stream's table }
  source:
    - https://github.com/hashicorp/terraform-provider-azurerm/pull/22811
    - https://github.com/hashicorp/terraform-provider-azurerm/issues/28709

Microsoft.Insights/diagnosticSettings:
  refs:
    workspaceId: Microsoft.OperationalInsights/workspaces
  foundOn:
    apiVersion: 2021-05-01-preview
    tracked: ^(?!Microsoft\.Resources/resourceGroups$)
    untracked: ^Microsoft\.(Resources/subscriptions|Storage/storageAccounts/\w+Services)$
  # Shown only for the services that offer a choice of tables.
  unshown: [properties.logAnalyticsDestinationType]
  errors:
    - message: Data sink .* is already used
      class: terminal
      advice: another diagnostic setting sends this category to the same place, so adopt that one or delete it
  readLagSeconds: 120
  source:
    - https://github.com/Azure/azure-rest-api-specs/issues/22400
    - https://github.com/Azure/bicep-registry-modules/issues/3407
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/03ea31322dac8ff41178cc58bbf12018ca160443/internal/services/monitor/monitor_diagnostic_setting_resource.go

Microsoft.Insights/metricAlerts:
  refs:
    scopes: true
    webTestId: Microsoft.Insights/webtests
  errors:
    - message: Updating from .* odata\.type .* is not supported
      class: terminal
      advice: put the kind of criteria back, or make an alert with another name
  source:
    - https://github.com/hashicorp/terraform-provider-azurerm/issues/7910

Microsoft.Insights/scheduledQueryRules:
  refs:
    scopes: true
    actionGroups: Microsoft.Insights/actionGroups
    resourceIdColumn: false
  immutable: [properties.scopes]
  errors:
    - status: 400
      message: credentials have insufficient access
      class: wait
      advice: the rule's identity needs a role that can read its scopes, which can take minutes to apply
  source:
    - https://github.com/pulumi/pulumi-azure-native/issues/4839
    - https://github.com/hashicorp/terraform-provider-azurerm/issues/24304
    - recorded traffic of Azure/azure-service-operator

Microsoft.Insights/workbooks:
  unshown: [properties.serializedData]
  requests:
    read: { query: { canFetchContent: 'true' } }
  source:
    - '@azure/arm-appinsights 5.0.0-beta.8'
    - recorded traffic of Azure/azure-cli-extensions
