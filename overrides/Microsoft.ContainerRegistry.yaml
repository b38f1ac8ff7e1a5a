# yaml-language-server: $schema=schema.json

Microsoft.ContainerRegistry/registries:
  names: { maxLength: 50, hyphens: false }
  refs:
    keyVaultProperties.identity: false
  connection:
    details:
      endpoint: { path: properties.loginServer }
    credentials:
      username: { action: listCredentials, path: username }
      password: { action: listCredentials, path: 'passwords[name=password].value' }
    off: { path: properties.adminUserEnabled, when: [false, null] }
  upjetConnection:
    - keys:
        attribute.admin_password: { action: listCredentials, path: 'passwords[0].value' }
      off:
        - { path: properties.adminUserEnabled, when: [false, null] }
  usage: { path: 'value[name=Size].currentValue', unit: bytes, at: listUsages }
  referredToAs: ^containerRegistryId$
  source: ['@azure/arm-containerregistry 12.0.0']

Microsoft.ContainerRegistry/registries/replications:
  names: { maxLength: 50, hyphens: false }
  source:
    - https://github.com/MicrosoftDocs/azure-docs/blob/1daee937f231d40b27db631909081ef2a98f1381/articles/azure-resource-manager/management/resource-name-rules.md

Microsoft.ContainerRegistry/registries/tasks:
  secret: [updateTriggerEndpoint]

Microsoft.ContainerRegistry/registries/webhooks:
  names: { maxLength: 50, hyphens: false }
  secret: [serviceUri, customHeaders]
  source:
    - https://github.com/MicrosoftDocs/azure-docs/blob/1daee937f231d40b27db631909081ef2a98f1381/articles/azure-resource-manager/management/resource-name-rules.md
