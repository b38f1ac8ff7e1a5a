# yaml-language-server: $schema=schema.json

Microsoft.DataFactory/factories:
  moving: [properties.repoConfiguration.lastCommitId]
  source:
    - https://github.com/Azure/bicep-registry-modules/issues/4268

Microsoft.DataFactory/factories/adfcdcs:
  kind: ChangeDataCapture

Microsoft.DataFactory/factories/integrationRuntimes:
  refs: { vNetId: Microsoft.Network/virtualNetworks }

Microsoft.DataFactory/factories/linkedservices:
  secret: [authHeaders]

Microsoft.DataFactory/factories/triggers:
  # A started trigger can be neither changed nor deleted.
  requests: { delete: { before: { method: POST, at: stop } } }
  errors:
    - { code: TriggerEnabledCannotUpdate, class: wait, advice: Stop the trigger while it is changed }
    - { status: 400, message: cannot be updated during provisioning, class: retry }
  source:
    - https://github.com/Azure/Azure-DataFactory/issues/539
    - https://github.com/hashicorp/terraform-provider-azurerm/issues/12621
    - https://github.com/Azure/azure-cli/issues/32842
