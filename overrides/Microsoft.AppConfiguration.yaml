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

Microsoft.AppConfiguration/configurationStores/keyValues:
  holdsData: true
