# yaml-language-server: $schema=schema.json

Microsoft.Insights/actionGroups:
  secret: [callbackUrl, httpTriggerUrl]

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

Microsoft.Insights/components/analyticsItems:
  skip: true

Microsoft.Insights/components/exportconfiguration:
  secret: [DestinationAddress]

Microsoft.Insights/components/myanalyticsItems:
  skip: true

Microsoft.Insights/components/ProactiveDetectionConfigs:
  alwaysExists: true

Microsoft.Insights/diagnosticSettings:
  refs:
    workspaceId: Microsoft.OperationalInsights/workspaces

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
