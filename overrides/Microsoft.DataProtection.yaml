# yaml-language-server: $schema=schema.json

Microsoft.DataProtection/backupVaults:
  notSentBack: [properties.secureScore, properties.bcdrSecurityLevel]
  oneWay: [properties.featureSettings.crossRegionRestoreSettings.state]
  source:
    - recorded traffic of Azure/azure-cli-extensions

Microsoft.DataProtection/backupVaults/backupInstances:
  refs:
    policyInfo.policyId: Microsoft.DataProtection/backupVaults/backupPolicies
    resourceGroupId: Microsoft.Resources/resourceGroups
  holdsData: true
  readiness:
    path: properties.protectionStatus.status
    usable: [ProtectionConfigured]
    advice: see properties.protectionStatus.errorDetails, and the roles that the vault's identity has on the data source
  source:
    - https://github.com/Azure/azure-service-operator/blob/07d6026bfee38670e3b8dab9f01deb8ff9275fd7/v2/api/dataprotection/customizations/backup_vaults_backup_instance_extensions.go

Microsoft.DataProtection/backupVaults/backupPolicies:
  errors:
    - code: UserErrorBMSUpdatePolicyNotSupported
      class: terminal
      advice: Make a policy with another name, and move the backup instances to it
    - { code: UserErrorDppPolicyObjectInUse, class: wait }
  source:
    - https://github.com/MicrosoftDocs/azure-docs/issues/78532
    - https://github.com/hashicorp/terraform-provider-azurerm/issues/20774

Microsoft.DataProtection/resourceGuards:
  notSentBack: [properties.resourceGuardOperations]
  source:
    - recorded traffic of Azure/azure-cli-extensions
