# yaml-language-server: $schema=schema.json

Microsoft.Storage/storageAccounts:
  connection:
    details:
      endpoint: { path: properties.primaryEndpoints.blob }
      username: { path: name }
    credentials:
      password: { action: listKeys, path: 'keys[keyName=key1].value' }
      connectionString:
        - DefaultEndpointsProtocol=https;AccountName=
        - { path: name }
        - ;AccountKey=
        - { action: listKeys, path: 'keys[keyName=key1].value' }
        - ;EndpointSuffix=
        - { path: properties.primaryEndpoints, pick: '\.(?:blob|file)\.([^/"]+)' }
    off: { path: properties.allowSharedKeyAccess, when: [false] }
  dataChildren:
    lists:
      [
        blobServices/default/containers,
        fileServices/default/shares,
        queueServices/default/queues,
        tableServices/default/tables,
      ]
    builtIn: [$logs, $blobchangefeed]

Microsoft.Storage/storageAccounts/fileServices/shares:
  immutable: [properties.enabledProtocols]
