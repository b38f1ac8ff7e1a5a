# yaml-language-server: $schema=schema.json

Microsoft.AppConfiguration/configurationStores:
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

Microsoft.AppConfiguration/configurationStores/keyValues:
  holdsData: true
