# yaml-language-server: $schema=schema.json

Microsoft.AppConfiguration/configurationStores:
  names: { maxLength: 50 }
  createOnly: [properties.createMode]
  softDelete:
    records: deletedConfigurationStores
    formerId: properties.configurationStoreId
    recoveredBy: { path: properties.createMode, value: Recover }
    purgedBy: POST
  connection:
    details:
      endpoint: { path: properties.endpoint }
    credentials:
      connectionString: { action: listKeys, path: 'value[name=Primary].connectionString' }
    off: { path: properties.disableLocalAuth, when: [true] }
  asoOutputs:
    PrimaryKeyID: { action: listKeys, path: 'value[name=Primary].id' }
    PrimaryKey: { action: listKeys, path: 'value[name=Primary].value' }
    PrimaryConnectionString: { action: listKeys, path: 'value[name=Primary].connectionString' }
    SecondaryKeyID: { action: listKeys, path: 'value[name=Secondary].id' }
    SecondaryKey: { action: listKeys, path: 'value[name=Secondary].value' }
    SecondaryConnectionString: { action: listKeys, path: 'value[name=Secondary].connectionString' }
    PrimaryReadOnlyKeyID: { action: listKeys, path: 'value[name=Primary Read Only].id' }
    PrimaryReadOnlyKey: { action: listKeys, path: 'value[name=Primary Read Only].value' }
    PrimaryReadOnlyConnectionString: { action: listKeys, path: 'value[name=Primary Read Only].connectionString' }
    SecondaryReadOnlyKeyID: { action: listKeys, path: 'value[name=Secondary Read Only].id' }
    SecondaryReadOnlyKey: { action: listKeys, path: 'value[name=Secondary Read Only].value' }
    SecondaryReadOnlyConnectionString: { action: listKeys, path: 'value[name=Secondary Read Only].connectionString' }
  falseByDefault: [properties.disableLocalAuth, properties.enablePurgeProtection]
  oneWay: [properties.enablePurgeProtection]
  source:
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/014a12722ffed93023e925837dd6bfe0ab1f0f55/internal/services/appconfiguration/app_configuration_resource.go
    - recorded traffic of Azure/azure-cli

Microsoft.AppConfiguration/configurationStores/keyValues:
  holdsData: true
  errors:
    - message: local authentication (is disabled|to be enabled)
      class: wait
      advice: set the store's dataPlaneProxy.authenticationMode to Pass-through, or allow its access keys
  source:
    - https://github.com/pulumi/pulumi-azure-native/issues/4323
    - https://github.com/Azure/AppConfiguration/issues/692
