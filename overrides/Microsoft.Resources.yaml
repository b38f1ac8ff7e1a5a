# yaml-language-server: $schema=schema.json

Microsoft.Resources/deployments:
  # It records a run, and deleting it deletes nothing. A DeploymentStack manages what its template makes.
  skip: true
  unshown: [properties.template]
  source:
    - recorded traffic of Azure/azure-cli

Microsoft.Resources/deploymentStacks:
  secret: [templateLink.queryString]

Microsoft.Resources/deploymentStacksWhatIfResults:
  secret: [templateLink.queryString]

Microsoft.Resources/resourceGroups:
  immutable: [managedBy]
  source:
    - https://github.com/Azure/ResourceModules/issues/4555
    - https://github.com/hashicorp/terraform-provider-azurerm/pull/33339

Microsoft.Resources/tags:
  alwaysExists: true
  defaultName: default
  # Its PATCH takes an operation, and is not a merge patch.
  patch: []
  source:
    - '@azure/arm-resources 8.0.0'
