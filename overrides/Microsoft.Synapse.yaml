# yaml-language-server: $schema=schema.json

Microsoft.Synapse/workspaces:
  unshown: [properties.sqlAdministratorLoginPassword]
  readiness:
    path: properties.encryption.cmk.status
    usable: [Consistent, Succeeded]
    busy: [Updating, ActivatingWorkspace]
    advice: give the workspace's identity access to its key, then activate that key
  patch:
    - tags
    - identity
    - properties.sqlAdministratorLoginPassword
    - properties.workspaceRepositoryConfiguration
    - properties.managedVirtualNetworkSettings
    - properties.purviewConfiguration
    - properties.encryption
    - properties.publicNetworkAccess
  parts:
    - path: properties.azureADOnlyAuthentication
      write: { method: PUT, at: azureADOnlyAuthentications/default }
      within: properties.azureADOnlyAuthentication
  clearedBy: { properties.workspaceRepositoryConfiguration: {} }
  moving: [properties.workspaceRepositoryConfiguration.lastCommitId]
  source:
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/002d7691f7cd51d9b398f82ed58a10e37fe7f2b2/internal/services/synapse/synapse_workspace_resource.go
    - recorded traffic of Azure/azure-cli

Microsoft.Synapse/workspaces/auditingSettings:
  alwaysExists: true
  unshown: [properties.storageAccountAccessKey]
  source:
    - recorded traffic of Azure/azure-cli

Microsoft.Synapse/workspaces/integrationRuntimes:
  refs: { vNetId: Microsoft.Network/virtualNetworks }
  builtIn: [AutoResolveIntegrationRuntime]
  source:
    - https://github.com/Azure/Synapse-workspace-deployment/pull/26

Microsoft.Synapse/workspaces/managedIdentitySqlControlSettings:
  notSentBack: [properties.grantSqlControlToManagedIdentity.actualState]
  alwaysExists: true
  source:
    - recorded traffic of Azure/azure-cli

Microsoft.Synapse/workspaces/sqlPools:
  refs: { sourceDatabaseId: true, recoverableDatabaseId: true }
  createOnly:
    [
      properties.createMode,
      properties.restorePointInTime,
      properties.sourceDatabaseId,
      properties.recoverableDatabaseId,
    ]
  readiness:
    path: properties.status
    usable: [Online]
    busy: [Creating, Scaling, Pausing, Resuming]
    advice: a paused pool has to be resumed
  patch: [sku, tags]
  derived: { sku.name: [sku.tier, sku.capacity] }
  source:
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/03b9cc307f24415208694acd81d3247db8b4ecb5/internal/services/synapse/synapse_sql_pool_resource.go
    - recorded traffic of Azure/azure-cli

Microsoft.Synapse/workspaces/sqlPools/securityAlertPolicies:
  alwaysExists: true
  unshown: [properties.storageAccountAccessKey]
  source:
    - recorded traffic of Azure/azure-cli
