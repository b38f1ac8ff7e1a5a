# What moving a live object of provider-upjet-azure takes to know, by `group/Kind`, where `*` matches any text.
# A kind that is in none of these lists is a resource whose status.atProvider.id is its ARM ID. The lists are model-labelled.

# The kinds that stay with upjet, under the reason.
stay:
  Azure has retired its service:
    - dataprotection/Backup*PostgreSQL
    - dbforpostgresql/ActiveDirectoryAdministrator
    - dbforpostgresql/Configuration
    - dbforpostgresql/Database
    - dbforpostgresql/FirewallRule
    - dbforpostgresql/Server*
    - dbforpostgresql/VirtualNetworkRule
    - maps/Creator
    - orbital/*
    - security/SecurityCenterAutoProvisioning
    - storagecache/HPCCache*
  it lives in its service's own API, and not in ARM:
    - appconfiguration/Key
    - keyvault/Certificate*
    - keyvault/Key
    - keyvault/ManagedStorageAccount*
    - keyvault/Secret
    - storage/Blob
    - storage/DataLakeGen2*
    - storage/ShareDirectory
    - storage/TableEntity
    - synapse/LinkedService
    - synapse/ManagedPrivateEndpoint
    - synapse/RoleAssignment
  it is an action, and no resource:
    - '*/*ActiveDeployment'
    - '*/*ActiveSlot'
    - authorization/Pim*
    - azure/ResourceProviderRegistration
    - compute/ManagedDiskSASToken
    - containerregistry/TokenPassword
    - insights/ApplicationInsightsAPIKey
    - network/FrontdoorCustomHTTPSConfiguration
  upjet does not record its ARM ID:
    - authorization/RoleManagementPolicy
    - marketplaceordering/MarketplaceAgreement

# Fields of another resource. Their IDs begin with that resource's.
parts:
  - '*/*CustomDomainAssociation'
  - apimanagement/CustomDomain
  - compute/VirtualMachineDataDiskAttachment
  - containerapp/*CustomDomain
  - databricks/*CustomerManagedKey
  - desktopvirtualization/*Association
  - desktopvirtualization/*RegistrationInfo
  - devices/*SharedAccessPolicy
  - devices/IOTHubEn*
  - devices/IOTHub*Route
  - iotcentral/*NetworkRuleSet
  - keyvault/AccessPolicy
  - logic/AppAction*
  - logic/AppTrigger*
  - network/Firewall*RuleCollection
  - network/LoadBalancer*Address
  - network/LoadBalancerNatPool
  - network/LoadBalancerOutboundRule
  - network/LoadBalancerProbe
  - network/LoadBalancerRule
  - network/NATGateway*Association
  - network/NetworkInterface*Association
  - network/PrivateEndpoint*Association
  - network/Subnet*Association
  - network/VirtualHubRouteTableRoute
  - network/VirtualNetworkDNSServers
  - signalrservice/*NetworkACL
  - storage/AccountNetworkRules
  - web/AppServiceCertificateBinding

# The parts that an update of their holder keeps without knowing of them, so that the holder can move without them.
separableParts: [keyvault/AccessPolicy]

# Where Terraform's ID is not ARM's: what `match` finds in it is replaced.
ids:
  - kinds:
      [apimanagement/Policy, apimanagement/APIPolicy, apimanagement/APIOperationPolicy, apimanagement/ProductPolicy]
    match: (/policies/\w+)?$
    becomes: /policies/policy
  - kinds: [authorization/RoleAssignment, authorization/RoleDefinition, dbforpostgresql/FlexibleServerVirtualEndpoint]
    match: \|.*
    becomes: ''
  - kinds: [eventgrid/PartnerConfiguration]
    match: (/providers/.*)?$
    becomes: /providers/Microsoft.EventGrid/partnerConfigurations/default
  - kinds: [insights/MonitorDiagnosticSetting]
    match: \|
    becomes: /providers/Microsoft.Insights/diagnosticSettings/
  - kinds: [management/ManagementGroupSubscriptionAssociation]
    match: ^/managementGroup/([^/]+)/subscription/
    becomes: /providers/Microsoft.Management/managementGroups/$1/subscriptions/
  - kinds: [security/StorageDefender]
    match: $
    becomes: /providers/Microsoft.Security/defenderForStorageSettings/current
  - kinds: [storage/BlobInventoryPolicy]
    match: (/inventoryPolicies/\w+)?$
    becomes: /inventoryPolicies/default
  - kinds: [storage/Share]
    match: /fileshares/
    becomes: /shares/

# Other ARM resources that a kind writes, below its own ID, where the object sets that field. One word is a list of them.
children:
  cache/ManagedRedis: { defaultDatabase: databases/default }
  cache/RedisCache: { patchSchedule: patchSchedules/default }
  containerregistry/Registry: { georeplications: replications }
  containerservice/KubernetesCluster:
    maintenanceWindow: maintenanceConfigurations/default
    maintenanceWindowAutoUpgrade: maintenanceConfigurations/aksManagedAutoUpgradeSchedule
    maintenanceWindowNodeOs: maintenanceConfigurations/aksManagedNodeOSUpgradeSchedule
  cosmosdb/*: { throughput: throughputSettings/default, autoscaleSettings: throughputSettings/default }
  eventhub/EventHubNamespace: { networkRulesets: networkRuleSets/default }
  network/PrivateEndpoint: { privateDnsZoneGroup: privateDnsZoneGroups }
  network/RouteServer: { subnetId: ipConfigurations }
  servicebus/ServiceBusNamespace: { networkRuleSet: networkRuleSets/default }
  sql/MSSQLDatabase:
    longTermRetentionPolicy: backupLongTermRetentionPolicies/default
    shortTermRetentionPolicy: backupShortTermRetentionPolicies/default
    threatDetectionPolicy: securityAlertPolicies/Default
  sql/MSSQLServer: { azureadAdministrator: administrators/ActiveDirectory }
  storage/Account: { blobProperties: blobServices/default, shareProperties: fileServices/default }
  web/*App*: { siteConfig: config/web }

# Of the kinds that have a field map, those whose external name is Terraform's ID, and how ARM's becomes that.
namedById:
  - kinds:
      - authorization/ManagementLock
      - authorization/RoleAssignment
      - cosmosdb/SQLRoleAssignment
      - dbforpostgresql/FlexibleServerConfiguration
      - eventgrid/EventSubscription
      - managedidentity/UserAssignedIdentity
      - web/LinuxFunctionApp
    match: $
    becomes: ''
  - kinds: [authorization/RoleDefinition]
    match: ^(.*)/providers/Microsoft.Authorization/.*
    becomes: $&|$1
  - kinds: [insights/MonitorDiagnosticSetting]
    match: /providers/Microsoft.Insights/diagnosticSettings/
    becomes: '|'
