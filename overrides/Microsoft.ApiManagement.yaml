# yaml-language-server: $schema=schema.json

Microsoft.ApiManagement/service:
  names: { maxLength: 50 }
  secret: [encodedCertificate]
  refs:
    keyVaultId: false
  createOnly: [properties.restore]
  softDelete:
    records: deletedservices
    formerId: properties.serviceId
    recoveredBy: { path: properties.restore, value: true }
    purgedBy: DELETE
  moving: [sku.capacity]

Microsoft.ApiManagement/service/authorizationProviders:
  secret: [authorizationCode, clientCredentials]

Microsoft.ApiManagement/service/backends:
  secret: [authorization.parameter]

Microsoft.ApiManagement/service/caches:
  refs:
    resourceId: false

Microsoft.ApiManagement/service/certificates:
  secret: [properties.data]

Microsoft.ApiManagement/service/loggers:
  secret: [credentials]

Microsoft.ApiManagement/service/namedValues:
  secret: [properties.value]

Microsoft.ApiManagement/service/notifications:
  alwaysExists: true

Microsoft.ApiManagement/service/subscriptions:
  asoOutputs:
    primaryKey: { action: listSecrets, path: primaryKey }
    secondaryKey: { action: listSecrets, path: secondaryKey }

Microsoft.ApiManagement/service/workspaces/backends:
  secret: [authorization.parameter]

Microsoft.ApiManagement/service/workspaces/certificates:
  secret: [properties.data]

Microsoft.ApiManagement/service/workspaces/loggers:
  secret: [credentials]

Microsoft.ApiManagement/service/workspaces/namedValues:
  secret: [properties.value]
