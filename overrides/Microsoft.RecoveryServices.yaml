# yaml-language-server: $schema=schema.json

Microsoft.RecoveryServices/vaults:
  alwaysSent: { properties: {} }
  patch:
    [
      identity,
      tags,
      properties.encryption,
      properties.publicNetworkAccess,
      properties.monitoringSettings,
      properties.redundancySettings,
      properties.restoreSettings,
      properties.securitySettings,
    ]
  source:
    - '@azure/arm-recoveryservices 7.2.0'
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/01ec435476499da36faafe3301d93b88558be12d/internal/services/recoveryservices/recovery_services_vault_resource.go
    - https://github.com/Azure/azure-sdk-for-net/issues/3696

Microsoft.RecoveryServices/vaults/backupconfig:
  alwaysExists: true
  patch: [properties.enhancedSecurityState, properties.softDeleteFeatureState]
  source:
    - '@azure/arm-recoveryservicesbackup 12.0.0'
    - recorded traffic of Azure/azure-cli

Microsoft.RecoveryServices/vaults/backupFabrics/protectionContainers/protectedItems:
  refs: { properties.policyId: Microsoft.RecoveryServices/vaults/backupPolicies }
  # Soft delete keeps a deleted item readable until its retention ends.
  absentWhen: [{ path: properties.isScheduledForDeferredDelete, is: [true] }]
  # IRPending is the state before the first backup.
  readiness: { path: properties.protectionState, usable: [Protected, IRPending], advice: see the vault's backup jobs }
  source: ['@azure/arm-recoveryservicesbackup 12.0.0']

Microsoft.RecoveryServices/vaults/backupstorageconfig:
  alwaysExists: true
  errors:
    - message: Vault API was previously used
      class: terminal
      advice: Set properties.redundancySettings on the vault instead
  source:
    - '@azure/arm-recoveryservicesbackup 12.0.0'
    - https://github.com/Azure/bicep-registry-modules/issues/5156

Microsoft.RecoveryServices/vaults/replicationFabrics/replicationNetworks/replicationNetworkMappings:
  refs: { primaryNetworkId: Microsoft.Network/virtualNetworks, recoveryNetworkId: Microsoft.Network/virtualNetworks }

Microsoft.RecoveryServices/vaults/replicationFabrics/replicationProtectionContainers/replicationProtectedItems:
  refs:
    {
      policyId: Microsoft.RecoveryServices/vaults/replicationPolicies,
      protectableItemId: true,
      recoveryContainerId: Microsoft.RecoveryServices/vaults/replicationFabrics/replicationProtectionContainers,
      recoveryResourceGroupId: Microsoft.Resources/resourceGroups,
      targetAzureV2ResourceGroupId: Microsoft.Resources/resourceGroups,
      targetAzureNetworkId: Microsoft.Network/virtualNetworks,
      logStorageAccountId: Microsoft.Storage/storageAccounts,
      primaryStagingAzureStorageAccountId: Microsoft.Storage/storageAccounts,
      recoveryAzureStorageAccountId: Microsoft.Storage/storageAccounts,
      recoveryBootDiagStorageAccountId: Microsoft.Storage/storageAccounts,
      targetStorageAccountId: Microsoft.Storage/storageAccounts,
    }

Microsoft.RecoveryServices/vaults/replicationFabrics/replicationProtectionContainers/replicationProtectionContainerMappings:
  refs:
    {
      policyId: Microsoft.RecoveryServices/vaults/replicationPolicies,
      targetProtectionContainerId: Microsoft.RecoveryServices/vaults/replicationFabrics/replicationProtectionContainers,
    }
  unshown: [properties.providerSpecificInput]
  source: [recorded traffic of Azure/azure-cli-extensions]

Microsoft.RecoveryServices/vaults/replicationPolicies:
  unshown: [properties.providerSpecificInput]
  source: [recorded traffic of Azure/azure-cli-extensions]

Microsoft.RecoveryServices/vaults/replicationRecoveryPlans:
  refs:
    {
      primaryFabricId: Microsoft.RecoveryServices/vaults/replicationFabrics,
      recoveryFabricId: Microsoft.RecoveryServices/vaults/replicationFabrics,
    }
