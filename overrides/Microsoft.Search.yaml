# yaml-language-server: $schema=schema.json

Microsoft.Search/searchServices:
  names: { maxLength: 60 }
  connection:
    details:
      endpoint: { path: properties.endpoint }
    credentials:
      password: { action: listAdminKeys, path: primaryKey }
    off: { path: properties.disableLocalAuth, when: [true] }
  upjetConnection:
    - keys:
        attribute.primary_key: { action: listAdminKeys, path: primaryKey }
        attribute.secondary_key: { action: listAdminKeys, path: secondaryKey }
      off:
        - { path: properties.disableLocalAuth, when: [true] }
  holdsData: true
  immutable: [properties.hostingMode]
  asoOutputs:
    adminPrimaryKey: { action: listAdminKeys, path: primaryKey }
    adminSecondaryKey: { action: listAdminKeys, path: secondaryKey }
  readiness: { path: properties.status, usable: [running], busy: [provisioning, deleting] }
  exclusive:
    - [properties.disableLocalAuth, properties.authOptions]
    - [properties.authOptions.apiKeyOnly, properties.authOptions.aadOrApiKey]
  # An empty object is how keys alone are chosen.
  derived: { properties.authOptions.apiKeyOnly: [properties.authOptions.aadOrApiKey] }
  source:
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/003ae81d2afb0c81df854144a8144a9d850a7d53/website/docs/r/search_service.html.markdown
    - '@azure/arm-search 3.3.0'

Microsoft.Search/searchServices/sharedPrivateLinkResources:
  readiness:
    path: properties.status
    usable: [Approved]
    advice: the owner of the resource that it links to has to approve the connection
  source:
    - '@azure/arm-search 3.3.0'
