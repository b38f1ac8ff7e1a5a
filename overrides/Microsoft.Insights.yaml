# yaml-language-server: $schema=schema.json

Microsoft.Insights/actionGroups:
  secret: [callbackUrl, httpTriggerUrl]
  referredToAs: ^actionGroupId$

Microsoft.Insights/activityLogAlerts:
  refs:
    scopes: true

Microsoft.Insights/autoscalesettings:
  refs:
    targetResourceUri: true
    metricResourceUri: true

Microsoft.Insights/components:
  connection:
    details:
      appId: { path: properties.AppId }
      connectionString: { path: properties.ConnectionString }
      instrumentationKey: { path: properties.InstrumentationKey }
  holdsData: true
  patchOnly: [properties.CustomMetricsOptedInType]
  source:
    - https://github.com/Azure/terraform-provider-azapi/issues/422

Microsoft.Insights/components/analyticsItems:
  skip: true

Microsoft.Insights/components/exportconfiguration:
  secret: [DestinationAddress]

Microsoft.Insights/components/myanalyticsItems:
  skip: true

Microsoft.Insights/components/ProactiveDetectionConfigs:
  alwaysExists: true

Microsoft.Insights/dataCollectionEndpoints:
  referredToAs: ^dataCollectionEndpointId$

Microsoft.Insights/dataCollectionRuleAssociations:
  foundOn:
    apiVersion: 2022-06-01
    tracked: /(virtualMachines|virtualMachineScaleSets|machines|managedClusters|connectedClusters)$

Microsoft.Insights/dataCollectionRules:
  referredToAs: dataCollectionRuleId$

Microsoft.Insights/diagnosticSettings:
  refs:
    workspaceId: Microsoft.OperationalInsights/workspaces
  foundOn:
    apiVersion: 2021-05-01-preview
    tracked: ^(?!Microsoft\.Resources/resourceGroups$)
    untracked: ^Microsoft\.(Resources/subscriptions|Storage/storageAccounts/\w+Services)$

Microsoft.Insights/metricAlerts:
  refs:
    scopes: true
    webTestId: Microsoft.Insights/webtests

Microsoft.Insights/scheduledQueryRules:
  refs:
    scopes: true
    actionGroups: Microsoft.Insights/actionGroups

Microsoft.Insights/workbooks:
  unshown: [properties.serializedData]
