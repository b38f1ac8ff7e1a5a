# yaml-language-server: $schema=schema.json

Microsoft.DataProtection/backupVaults:
  notSentBack: [properties.secureScore, properties.bcdrSecurityLevel]
  source:
    - recorded traffic of AzureArcForKubernetes/azure-cli-extensions

Microsoft.DataProtection/backupVaults/backupInstances:
  holdsData: true
  readiness:
    path: properties.protectionStatus.status
    usable: [ProtectionConfigured]
    advice: see properties.protectionStatus.errorDetails, and the roles that the vault's identity has on the data source
  source:
    - https://github.com/Azure/azure-service-operator/blob/07d6026bfee38670e3b8dab9f01deb8ff9275fd7/v2/api/dataprotection/customizations/backup_vaults_backup_instance_extensions.go

Microsoft.DataProtection/resourceGuards:
  notSentBack: [properties.resourceGuardOperations]
  source:
    - recorded traffic of AzureArcForKubernetes/azure-cli-extensions
