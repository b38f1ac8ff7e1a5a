# yaml-language-server: $schema=schema.json

Microsoft.OperationalInsights/workspaces:
  listActions: [sharedKeys]
  connection:
    details:
      workspaceId: { path: properties.customerId }
    credentials:
      password: { action: sharedKeys, path: primarySharedKey }
    off: { path: properties.features.disableLocalAuth, when: [true] }

Microsoft.OperationalInsights/workspaces/storageInsightConfigs:
  secret: [storageAccount.key]
