# yaml-language-server: $schema=schema.json

Microsoft.OperationalInsights/clusters:
  notSentBack: [properties.associatedWorkspaces]
  source:
    - https://github.com/Azure/azure-rest-api-specs/issues/32821

Microsoft.OperationalInsights/workspaces:
  listActions: [sharedKeys]
  connection:
    details:
      workspaceId: { path: properties.customerId }
    credentials:
      password: { action: sharedKeys, path: primarySharedKey }
    off: { path: properties.features.disableLocalAuth, when: [true] }
  softDelete:
    records: deletedWorkspaces
    formerId: id
  asoOutputs:
    primarySharedKey: { action: sharedKeys, path: primarySharedKey }
    secondarySharedKey: { action: sharedKeys, path: secondarySharedKey }
  referredToAs: ^(logAnalyticsWorkspaceId|workspaceResourceId|(default)?workspaceIdId)$
  source:
    - https://learn.microsoft.com/en-us/rest/api/loganalytics/workspaces/delete
    - https://github.com/Azure/azure-powershell/issues/12841

Microsoft.OperationalInsights/workspaces/savedSearches:
  builtIn: [LogManagement(*]

Microsoft.OperationalInsights/workspaces/storageInsightConfigs:
  secret: [storageAccount.key]

Microsoft.OperationalInsights/workspaces/tables:
  isContent: true
  builtIn: [ContainerApp*Logs_CL]
