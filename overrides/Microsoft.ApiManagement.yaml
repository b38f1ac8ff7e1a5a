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
  # Azure closes a service only once it has a private endpoint.
  afterCreate: [properties.publicNetworkAccess]
  errors:
    - message: approved Private Endpoint Connection
      class: wait
      advice: the service stays public until it has an approved private endpoint
  connection:
    details:
      endpoint: { path: properties.gatewayUrl }
  upjetConnection:
    - keys:
        attribute.tenant_access.0.primary_key: { action: listSecrets, path: primaryKey, child: tenant/access }
        attribute.tenant_access.0.secondary_key: { action: listSecrets, path: secondaryKey, child: tenant/access }
      off:
        - { path: sku.name, when: [Consumption, BasicV2, StandardV2, PremiumV2] }
  source:
    - '@azure/arm-apimanagement 10.0.0'
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/003ae81d2afb0c81df854144a8144a9d850a7d53/internal/services/apimanagement/api_management_resource.go
    - https://github.com/Azure/azure-rest-api-specs/issues/24947

Microsoft.ApiManagement/service/apis: &api
  createOnly: [properties.sourceApiId]
  # An HTTP API shows no type.
  unshown: [properties.type]
  exclusive:
    - [properties.authenticationSettings.oAuth2, properties.authenticationSettings.openid]
    - [properties.authenticationSettings.oAuth2, properties.authenticationSettings.oAuth2AuthenticationSettings]
    - [properties.authenticationSettings.oAuth2, properties.authenticationSettings.openidAuthenticationSettings]
    - [properties.authenticationSettings.openid, properties.authenticationSettings.oAuth2AuthenticationSettings]
    - [properties.authenticationSettings.openid, properties.authenticationSettings.openidAuthenticationSettings]
  # A GET shows each setting both alone and in a list, and a PUT takes only one of the two.
  notSentBack:
    - paths: [properties.authenticationSettings.oAuth2]
      when: { path: 'properties.authenticationSettings.oAuth2AuthenticationSettings[*]', isNot: [null] }
    - paths: [properties.authenticationSettings.openid]
      when: { path: 'properties.authenticationSettings.openidAuthenticationSettings[*]', isNot: [null] }
  source:
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/0328a86c5cd224e103ca1f949946f6f4228b554d/internal/services/apimanagement/api_management_api_resource.go
    - recorded traffic of Azure/azure-cli-extensions

Microsoft.ApiManagement/service/authorizationProviders:
  secret: [authorizationCode, clientCredentials]

Microsoft.ApiManagement/service/backends:
  secret: [authorization.parameter]

Microsoft.ApiManagement/service/caches:
  refs:
    resourceId: false

Microsoft.ApiManagement/service/certificates:
  secret: [properties.data]

Microsoft.ApiManagement/service/groups:
  alwaysExists: [administrators, developers, guests]
  source: &sdk ['@azure/arm-apimanagement 10.0.0']

Microsoft.ApiManagement/service/loggers:
  secret: [credentials]

Microsoft.ApiManagement/service/namedValues:
  secret: [properties.value]
  exclusive: [[properties.value, properties.keyVault]]
  source: &namedValue
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/084c24059ee36b664a7105fe9dc242a91d8cf283/internal/services/apimanagement/api_management_named_value_resource.go

Microsoft.ApiManagement/service/notifications:
  alwaysExists: true
  source: *sdk

Microsoft.ApiManagement/service/policies:
  alwaysExists: true
  source:
    - https://github.com/pulumi/pulumi-azure-native/blob/89e1a692ae96bd759f119a4288cdde930a1ea4bc/provider/pkg/openapi/defaults/defaultResourcesState.go

Microsoft.ApiManagement/service/policyFragments:
  unshown: [properties.format]
  source:
    - https://github.com/Azure/azure-rest-api-specs/issues/25306

Microsoft.ApiManagement/service/portalconfigs: &setting
  alwaysExists: true
  source: *sdk

Microsoft.ApiManagement/service/products:
  # The DELETE takes deleteSubscriptions=true, but that would destroy the keys of the product's consumers.
  errors:
    - message: has existing subscriptions
      class: wait
      advice: delete the product's subscriptions first, including the one that Azure made for the administrator
  source:
    - https://github.com/Azure/azure-service-operator/issues/3408
    - https://github.com/hashicorp/terraform-provider-azurerm/issues/22141

Microsoft.ApiManagement/service/subscriptions:
  asoOutputs:
    primaryKey: { action: listSecrets, path: primaryKey }
    secondaryKey: { action: listSecrets, path: secondaryKey }
  readiness: { path: properties.state, usable: [active], advice: 'its keys work only while properties.state is active' }
  connection:
    details: {}
    credentials:
      password: { action: listSecrets, path: primaryKey }
  source: *sdk

Microsoft.ApiManagement/service/templates: *setting

Microsoft.ApiManagement/service/tenant: *setting

Microsoft.ApiManagement/service/workspaces/apis: *api

Microsoft.ApiManagement/service/workspaces/backends:
  secret: [authorization.parameter]

Microsoft.ApiManagement/service/workspaces/certificates:
  secret: [properties.data]

Microsoft.ApiManagement/service/workspaces/loggers:
  secret: [credentials]

Microsoft.ApiManagement/service/workspaces/namedValues:
  secret: [properties.value]
  exclusive: [[properties.value, properties.keyVault]]
  source: *namedValue

Microsoft.ApiManagement/service/workspaces/notifications: *setting
