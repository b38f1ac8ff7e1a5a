# yaml-language-server: $schema=schema.json

Microsoft.Search/searchServices:
  names: { maxLength: 60 }
  connection:
    details:
      endpoint: { path: properties.endpoint }
    credentials:
      password: { action: listAdminKeys, path: primaryKey }
    off: { path: properties.disableLocalAuth, when: [true] }
  holdsData: true
  immutable: [properties.hostingMode]
  asoOutputs:
    adminPrimaryKey: { action: listAdminKeys, path: primaryKey }
    adminSecondaryKey: { action: listAdminKeys, path: secondaryKey }
