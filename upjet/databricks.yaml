# yaml-language-server: $schema=schema.json
Workspace:
  kind: databricks/Workspace
  set:
    .computeMode: Hybrid
  fields:
    accessConnectorId:
      - { to: .accessConnector.id, ref: databricks/AccessConnector }
      - { to: .accessConnector.identityType, ref: databricks/AccessConnector, reads: identity.type }
    customerManagedKeyEnabled: { to: .parameters.prepareEncryption.value, default: false }
    customParameters:
      to: .parameters
      fields:
        machineLearningWorkspaceId: { to: amlWorkspaceId.value, ref: machinelearningservices/Workspace }
        natGatewayName: natGatewayName.value
        noPublicIp: { to: enableNoPublicIp.value, default: true }
        privateSubnetName: { to: customPrivateSubnetName.value, ref: network/Subnet, yields: name }
        privateSubnetNetworkSecurityGroupAssociationId: &ordering { ignore: it only orders Terraform's work }
        publicIpName: publicIpName.value
        publicSubnetName: { to: customPublicSubnetName.value, ref: network/Subnet, yields: name }
        publicSubnetNetworkSecurityGroupAssociationId: *ordering
        storageAccountName: storageAccountName.value
        storageAccountSkuName: storageAccountSkuName.value
        virtualNetworkId: { to: customVirtualNetworkId.value, ref: network/VirtualNetwork }
        vnetAddressPrefix: vnetAddressPrefix.value
    defaultStorageFirewallEnabled: { to: .defaultStorageFirewall, as: enabled }
    enhancedSecurityCompliance:
      to: .enhancedSecurityCompliance
      fields:
        automaticClusterUpdateEnabled: { to: automaticClusterUpdate.value, as: enabled, default: false }
        complianceSecurityProfileEnabled: { to: complianceSecurityProfile.value, as: enabled, default: false }
        complianceSecurityProfileStandards: complianceSecurityProfile.complianceStandards
        enhancedSecurityMonitoringEnabled: { to: enhancedSecurityMonitoring.value, as: enabled, default: false }
    infrastructureEncryptionEnabled: { to: .parameters.requireInfrastructureEncryption.value, default: false }
    loadBalancerBackendAddressPoolId:
      - { to: .parameters.loadBalancerId.value, match: '^(.+)/backendAddressPools/', format: '{1}' }
      - { to: .parameters.loadBalancerBackendPoolName.value, as: name }
    location: location
    managedDiskCmkKeyVaultId: &vault { ignore: the key's URL names its vault }
    managedDiskCmkKeyVaultKeyId:
      - {
          to: .encryption.entities.managedDisk.keyVaultProperties.keyVaultUri,
          match: &key '^(https://[^/]+/)keys/([^/]+)/?(.*)$',
          format: '{1}',
        }
      - { to: .encryption.entities.managedDisk.keyVaultProperties.keyName, match: *key, format: '{2}' }
      - { to: .encryption.entities.managedDisk.keyVaultProperties.keyVersion, match: *key, format: '{3}' }
      - { set: { .encryption.entities.managedDisk.keySource: Microsoft.Keyvault } }
    managedDiskCmkRotationToLatestVersionEnabled:
      to: .encryption.entities.managedDisk.rotationToLatestKeyVersionEnabled
      when: managedDiskCmkKeyVaultKeyId
    managedResourceGroupName:
      to: .managedResourceGroupId
      format: /subscriptions/{$subscription}/resourceGroups/{}
    managedServicesCmkKeyVaultId: *vault
    managedServicesCmkKeyVaultKeyId:
      - { to: .encryption.entities.managedServices.keyVaultProperties.keyVaultUri, match: *key, format: '{1}' }
      - { to: .encryption.entities.managedServices.keyVaultProperties.keyName, match: *key, format: '{2}' }
      - { to: .encryption.entities.managedServices.keyVaultProperties.keyVersion, match: *key, format: '{3}' }
      - { set: { .encryption.entities.managedServices.keySource: Microsoft.Keyvault } }
    networkSecurityGroupRulesRequired: .requiredNsgRules
    publicNetworkAccessEnabled: { to: .publicNetworkAccess, as: enabled, default: true }
    resourceGroupName:
      to: .managedResourceGroupId
      format: /subscriptions/{$subscription}/resourceGroups/databricks-rg-{}
      unless: managedResourceGroupName
      ref: resources/ResourceGroup
      yields: name
    sku: sku.name
    tags: tags
  status:
    diskEncryptionSetId: .diskEncryptionSetId
    managedResourceGroupId: .managedResourceGroupId
    workspaceId: .workspaceId
    workspaceUrl: .workspaceUrl
