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
  asoOutputs:
    key1: { action: listKeys, path: key1 }
    key2: { action: listKeys, path: key2 }

Microsoft.CognitiveServices/accounts/connections:
  secret: [credentials.key, credentials.keys]

Microsoft.CognitiveServices/accounts/projects:
  holdsData: true

Microsoft.CognitiveServices/accounts/projects/connections:
  secret: [credentials.key, credentials.keys]
