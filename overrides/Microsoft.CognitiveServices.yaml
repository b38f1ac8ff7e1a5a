# yaml-language-server: $schema=schema.json

Microsoft.CognitiveServices/accounts:
  refs:
    virtualNetworkRules[*].id: Microsoft.Network/virtualNetworks/subnets
  createOnly: [properties.restore]
  softDelete:
    records: resourceGroups/{group}/deletedAccounts
    recoveredBy: { path: properties.restore, value: true }
    purgedBy: DELETE
  connection:
    details:
      endpoint: { path: properties.endpoint }
    credentials:
      password: { action: listKeys, path: key1 }
    off: { path: properties.disableLocalAuth, when: [true] }
  upjetConnection:
    - keys:
        attribute.primary_access_key: { action: listKeys, path: key1 }
        attribute.secondary_access_key: { action: listKeys, path: key2 }
      off:
        - { path: properties.disableLocalAuth, when: [true] }
  asoOutputs:
    key1: { action: listKeys, path: key1 }
    key2: { action: listKeys, path: key2 }
  falseByDefault:
    - properties.disableLocalAuth
    - properties.dynamicThrottlingEnabled
    - properties.restrictOutboundNetworkAccess
  errors:
    - { code: UpdatingCustomDomainNotAllowed, class: terminal, advice: customSubDomainName can be set only once }
    - code: CustomDomainInUse
      class: terminal
      advice: choose another customSubDomainName, or purge the deleted account that has it
  source:
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/0100768b4bc35c267a67177056595df1e7a83338/internal/services/cognitive/cognitive_account_resource.go
    - https://github.com/Azure-Samples/azure-search-openai-demo/pull/1818
    - https://github.com/Azure-Samples/azure-search-openai-demo/issues/1093
    - recorded traffic of Azure/azure-cli

Microsoft.CognitiveServices/accounts/connections:
  secret: [credentials.key, credentials.keys]

Microsoft.CognitiveServices/accounts/deployments:
  moving:
    - paths: [properties.model.version]
      when: { path: properties.versionUpgradeOption, is: [OnceNewDefaultVersionAvailable, OnceCurrentVersionExpired] }
  derived:
    properties.model.name: [properties.model.version]
    sku.capacity: [properties.currentCapacity, properties.scaleSettings]
  errors:
    - code: InsufficientQuota
      class: wait
      advice: lower sku.capacity here or in another deployment of this model, or ask for more quota
  source:
    - '@azure/arm-cognitiveservices 8.1.0'
    - https://github.com/hashicorp/terraform-provider-azurerm/pull/22520
    - https://github.com/microsoft/PubSec-Info-Assistant/issues/880

Microsoft.CognitiveServices/accounts/projects:
  holdsData: true
  errors:
    - { message: Parent account does not provision correctly, class: wait }
  source:
    - https://github.com/microsoft/microsoft-foundry-for-vscode/issues/116

Microsoft.CognitiveServices/accounts/projects/connections:
  secret: [credentials.key, credentials.keys]
