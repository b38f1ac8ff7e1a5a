# yaml-language-server: $schema=schema.json

Microsoft.Databricks/workspaces:
  refs: { customVirtualNetworkId.value: Microsoft.Network/virtualNetworks }
  immutable: [properties.managedResourceGroupId]
  oneWay: [properties.enhancedSecurityCompliance.complianceSecurityProfile.value]
  # Only a PATCH passes tags on to the managed group's resources, and it carries nothing else.
  patch: [tags]
  patchOnly: [tags]
  derived:
    properties.parameters.encryption.value.keySource:
      - properties.parameters.encryption.value.KeyName
      - properties.parameters.encryption.value.keyvaulturi
      - properties.parameters.encryption.value.keyversion
  source:
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/0159fa6fbef247bf18d40d1a9c9ec80247582a46/internal/services/databricks/databricks_workspace_resource.go
    - https://github.com/Azure/azure-sdk-for-go/issues/14571
    - recorded traffic of Azure/azure-cli-extensions
