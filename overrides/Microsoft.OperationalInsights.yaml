# yaml-language-server: $schema=schema.json

Microsoft.OperationalInsights/clusters:
  notSentBack: [properties.associatedWorkspaces]
  immutable: [properties.isDoubleEncryptionEnabled, properties.isAvailabilityZonesEnabled]
  source:
    - https://github.com/Azure/azure-rest-api-specs/issues/32821
    - '@azure/arm-operationalinsights 11.0.0'

Microsoft.OperationalInsights/workspaces:
  listActions: [sharedKeys]
  connection:
    details:
      workspaceId: { path: properties.customerId }
    credentials:
      password: { action: sharedKeys, path: primarySharedKey }
    off: { path: properties.features.disableLocalAuth, when: [true] }
  upjetConnection:
    - keys:
        attribute.primary_shared_key: { action: sharedKeys, path: primarySharedKey }
        attribute.secondary_shared_key: { action: sharedKeys, path: secondarySharedKey }
      off:
        - { path: properties.features.disableLocalAuth, when: [true] }
  softDelete:
    records: deletedWorkspaces
    formerId: id
  asoOutputs:
    primarySharedKey: { action: sharedKeys, path: primarySharedKey }
    secondarySharedKey: { action: sharedKeys, path: secondarySharedKey }
  referredToAs: ^(logAnalyticsWorkspaceId|workspaceResourceId|(default)?workspaceIdId)$
  # Linking it to a cluster replaces its sku.
  moving:
    - paths: [properties.sku.name, properties.sku.capacityReservationLevel]
      when: { path: properties.sku.name, is: [LACluster] }
  derived: { properties.sku.name: [properties.sku.capacityReservationLevel] }
  source:
    - https://learn.microsoft.com/en-us/rest/api/loganalytics/workspaces/delete
    - https://github.com/Azure/azure-powershell/issues/12841
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/0065eefe6c22af4555e30254e4859560a4759bc6/internal/services/loganalytics/log_analytics_workspace_resource.go
    - https://github.com/Azure/azure-cli/issues/23867

Microsoft.OperationalInsights/workspaces/savedSearches:
  builtIn: [LogManagement(*]
  etagField: etag
  source:
    - '@azure/arm-operationalinsights 11.0.0'

Microsoft.OperationalInsights/workspaces/storageInsightConfigs:
  secret: [storageAccount.key]

Microsoft.OperationalInsights/workspaces/tables:
  isContent: true
  builtIn: [ContainerApp*Logs_CL]
  derived: { properties.plan: [properties.retentionInDays] }
  notSentBack:
    - { paths: [properties.retentionInDays], when: { path: properties.plan, is: [Basic, Auxiliary] } }
    # Sent back, a default would become the table's own setting.
    - { paths: [properties.retentionInDays], when: { path: properties.retentionInDaysAsDefault, is: [true] } }
    - { paths: [properties.totalRetentionInDays], when: { path: properties.totalRetentionInDaysAsDefault, is: [true] } }
  clearedBy: { properties.retentionInDays: -1, properties.totalRetentionInDays: -1 }
  source:
    - '@azure/arm-operationalinsights 11.0.0'
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/098abab08aa2d18289af6eeae547541050f35596/internal/services/loganalytics/log_analytics_workspace_table_resource.go
