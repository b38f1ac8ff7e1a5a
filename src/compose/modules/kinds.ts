/** The generated types of the default package's kinds. A test holds this list to the package's. */
import type * as apimanagement from 'crossplane-armature/kinds/apimanagement';
import type * as app from 'crossplane-armature/kinds/app';
import type * as appconfiguration from 'crossplane-armature/kinds/appconfiguration';
import type * as authorization from 'crossplane-armature/kinds/authorization';
import type * as cache from 'crossplane-armature/kinds/cache';
import type * as cognitiveservices from 'crossplane-armature/kinds/cognitiveservices';
import type * as compute from 'crossplane-armature/kinds/compute';
import type * as consumption from 'crossplane-armature/kinds/consumption';
import type * as containerregistry from 'crossplane-armature/kinds/containerregistry';
import type * as containerservice from 'crossplane-armature/kinds/containerservice';
import type * as dbformysql from 'crossplane-armature/kinds/dbformysql';
import type * as dbforpostgresql from 'crossplane-armature/kinds/dbforpostgresql';
import type * as documentdb from 'crossplane-armature/kinds/documentdb';
import type * as eventgrid from 'crossplane-armature/kinds/eventgrid';
import type * as eventhub from 'crossplane-armature/kinds/eventhub';
import type * as insights from 'crossplane-armature/kinds/insights';
import type * as keyvault from 'crossplane-armature/kinds/keyvault';
import type * as managedidentity from 'crossplane-armature/kinds/managedidentity';
import type * as management from 'crossplane-armature/kinds/management';
import type * as network from 'crossplane-armature/kinds/network';
import type * as operationalinsights from 'crossplane-armature/kinds/operationalinsights';
import type * as resources from 'crossplane-armature/kinds/resources';
import type * as search from 'crossplane-armature/kinds/search';
import type * as servicebus from 'crossplane-armature/kinds/servicebus';
import type * as sql from 'crossplane-armature/kinds/sql';
import type * as storage from 'crossplane-armature/kinds/storage';
import type * as web from 'crossplane-armature/kinds/web';

type Anything = { readonly [key: string]: unknown };
type Placement = Omit<managedidentity.UserAssignedIdentityForProvider, 'location' | 'properties' | 'tags'>;

/** By `{service}/{kind}`: what can be asked for, and what Azure then shows. */
export interface Kinds {
  ArmResource: [Placement & { type: string; body?: Anything }, Anything];
  'apimanagement/Api': [apimanagement.ApiForProvider, apimanagement.ApiAtProvider];
  'apimanagement/ApiPolicy': [apimanagement.ApiPolicyForProvider, apimanagement.ApiPolicyAtProvider];
  'apimanagement/Backend': [apimanagement.BackendForProvider, apimanagement.BackendAtProvider];
  'apimanagement/NamedValue': [apimanagement.NamedValueForProvider, apimanagement.NamedValueAtProvider];
  'apimanagement/Operation': [apimanagement.OperationForProvider, apimanagement.OperationAtProvider];
  'apimanagement/Policy': [apimanagement.PolicyForProvider, apimanagement.PolicyAtProvider];
  'apimanagement/Product': [apimanagement.ProductForProvider, apimanagement.ProductAtProvider];
  'apimanagement/Service': [apimanagement.ServiceForProvider, apimanagement.ServiceAtProvider];
  'apimanagement/Subscription': [apimanagement.SubscriptionForProvider, apimanagement.SubscriptionAtProvider];
  'app/AuthConfig': [app.AuthConfigForProvider, app.AuthConfigAtProvider];
  'app/ContainerApp': [app.ContainerAppForProvider, app.ContainerAppAtProvider];
  'app/Job': [app.JobForProvider, app.JobAtProvider];
  'app/ManagedCertificate': [app.ManagedCertificateForProvider, app.ManagedCertificateAtProvider];
  'app/ManagedEnvironment': [app.ManagedEnvironmentForProvider, app.ManagedEnvironmentAtProvider];
  'app/ManagedEnvironmentStorage': [app.ManagedEnvironmentStorageForProvider, app.ManagedEnvironmentStorageAtProvider];
  'appconfiguration/ConfigurationStore': [
    appconfiguration.ConfigurationStoreForProvider,
    appconfiguration.ConfigurationStoreAtProvider,
  ];
  'appconfiguration/KeyValue': [appconfiguration.KeyValueForProvider, appconfiguration.KeyValueAtProvider];
  'authorization/Lock': [authorization.LockForProvider, authorization.LockAtProvider];
  'authorization/PolicyAssignment': [
    authorization.PolicyAssignmentForProvider,
    authorization.PolicyAssignmentAtProvider,
  ];
  'authorization/PolicyDefinition': [
    authorization.PolicyDefinitionForProvider,
    authorization.PolicyDefinitionAtProvider,
  ];
  'authorization/PolicySetDefinition': [
    authorization.PolicySetDefinitionForProvider,
    authorization.PolicySetDefinitionAtProvider,
  ];
  'authorization/RoleAssignment': [authorization.RoleAssignmentForProvider, authorization.RoleAssignmentAtProvider];
  'authorization/RoleDefinition': [authorization.RoleDefinitionForProvider, authorization.RoleDefinitionAtProvider];
  'cache/AccessPolicyAssignment': [cache.AccessPolicyAssignmentForProvider, cache.AccessPolicyAssignmentAtProvider];
  'cache/Database': [cache.DatabaseForProvider, cache.DatabaseAtProvider];
  'cache/FirewallRule': [cache.FirewallRuleForProvider, cache.FirewallRuleAtProvider];
  'cache/Redis': [cache.RedisForProvider, cache.RedisAtProvider];
  'cache/RedisEnterprise': [cache.RedisEnterpriseForProvider, cache.RedisEnterpriseAtProvider];
  'cognitiveservices/Account': [cognitiveservices.AccountForProvider, cognitiveservices.AccountAtProvider];
  'cognitiveservices/Connection': [cognitiveservices.ConnectionForProvider, cognitiveservices.ConnectionAtProvider];
  'cognitiveservices/Deployment': [cognitiveservices.DeploymentForProvider, cognitiveservices.DeploymentAtProvider];
  'cognitiveservices/Project': [cognitiveservices.ProjectForProvider, cognitiveservices.ProjectAtProvider];
  'cognitiveservices/ProjectConnection': [
    cognitiveservices.ProjectConnectionForProvider,
    cognitiveservices.ProjectConnectionAtProvider,
  ];
  'compute/Disk': [compute.DiskForProvider, compute.DiskAtProvider];
  'compute/DiskEncryptionSet': [compute.DiskEncryptionSetForProvider, compute.DiskEncryptionSetAtProvider];
  'compute/VirtualMachine': [compute.VirtualMachineForProvider, compute.VirtualMachineAtProvider];
  'compute/VirtualMachineExtension': [
    compute.VirtualMachineExtensionForProvider,
    compute.VirtualMachineExtensionAtProvider,
  ];
  'compute/VirtualMachineScaleSet': [
    compute.VirtualMachineScaleSetForProvider,
    compute.VirtualMachineScaleSetAtProvider,
  ];
  'consumption/Budget': [consumption.BudgetForProvider, consumption.BudgetAtProvider];
  'containerregistry/Registry': [containerregistry.RegistryForProvider, containerregistry.RegistryAtProvider];
  'containerregistry/Replication': [containerregistry.ReplicationForProvider, containerregistry.ReplicationAtProvider];
  'containerservice/AgentPool': [containerservice.AgentPoolForProvider, containerservice.AgentPoolAtProvider];
  'containerservice/MaintenanceConfiguration': [
    containerservice.MaintenanceConfigurationForProvider,
    containerservice.MaintenanceConfigurationAtProvider,
  ];
  'containerservice/ManagedCluster': [
    containerservice.ManagedClusterForProvider,
    containerservice.ManagedClusterAtProvider,
  ];
  'dbformysql/Administrator': [dbformysql.AdministratorForProvider, dbformysql.AdministratorAtProvider];
  'dbformysql/Configuration': [dbformysql.ConfigurationForProvider, dbformysql.ConfigurationAtProvider];
  'dbformysql/Database': [dbformysql.DatabaseForProvider, dbformysql.DatabaseAtProvider];
  'dbformysql/FirewallRule': [dbformysql.FirewallRuleForProvider, dbformysql.FirewallRuleAtProvider];
  'dbformysql/FlexibleServer': [dbformysql.FlexibleServerForProvider, dbformysql.FlexibleServerAtProvider];
  'dbforpostgresql/Administrator': [dbforpostgresql.AdministratorForProvider, dbforpostgresql.AdministratorAtProvider];
  'dbforpostgresql/Configuration': [dbforpostgresql.ConfigurationForProvider, dbforpostgresql.ConfigurationAtProvider];
  'dbforpostgresql/Database': [dbforpostgresql.DatabaseForProvider, dbforpostgresql.DatabaseAtProvider];
  'dbforpostgresql/FirewallRule': [dbforpostgresql.FirewallRuleForProvider, dbforpostgresql.FirewallRuleAtProvider];
  'dbforpostgresql/FlexibleServer': [
    dbforpostgresql.FlexibleServerForProvider,
    dbforpostgresql.FlexibleServerAtProvider,
  ];
  'documentdb/Collection': [documentdb.CollectionForProvider, documentdb.CollectionAtProvider];
  'documentdb/Container': [documentdb.ContainerForProvider, documentdb.ContainerAtProvider];
  'documentdb/DatabaseAccount': [documentdb.DatabaseAccountForProvider, documentdb.DatabaseAccountAtProvider];
  'documentdb/MongodbDatabase': [documentdb.MongodbDatabaseForProvider, documentdb.MongodbDatabaseAtProvider];
  'documentdb/SqlDatabase': [documentdb.SqlDatabaseForProvider, documentdb.SqlDatabaseAtProvider];
  'documentdb/SqlRoleAssignment': [documentdb.SqlRoleAssignmentForProvider, documentdb.SqlRoleAssignmentAtProvider];
  'documentdb/SqlRoleDefinition': [documentdb.SqlRoleDefinitionForProvider, documentdb.SqlRoleDefinitionAtProvider];
  'eventgrid/EventSubscription': [eventgrid.EventSubscriptionForProvider, eventgrid.EventSubscriptionAtProvider];
  'eventgrid/SystemTopic': [eventgrid.SystemTopicForProvider, eventgrid.SystemTopicAtProvider];
  'eventgrid/SystemTopicEventSubscription': [
    eventgrid.SystemTopicEventSubscriptionForProvider,
    eventgrid.SystemTopicEventSubscriptionAtProvider,
  ];
  'eventgrid/Topic': [eventgrid.TopicForProvider, eventgrid.TopicAtProvider];
  'eventhub/AuthorizationRule': [eventhub.AuthorizationRuleForProvider, eventhub.AuthorizationRuleAtProvider];
  'eventhub/ConsumerGroup': [eventhub.ConsumerGroupForProvider, eventhub.ConsumerGroupAtProvider];
  'eventhub/EventHub': [eventhub.EventHubForProvider, eventhub.EventHubAtProvider];
  'eventhub/EventHubAuthorizationRule': [
    eventhub.EventHubAuthorizationRuleForProvider,
    eventhub.EventHubAuthorizationRuleAtProvider,
  ];
  'eventhub/Namespace': [eventhub.NamespaceForProvider, eventhub.NamespaceAtProvider];
  'insights/ActionGroup': [insights.ActionGroupForProvider, insights.ActionGroupAtProvider];
  'insights/ActivityLogAlert': [insights.ActivityLogAlertForProvider, insights.ActivityLogAlertAtProvider];
  'insights/AutoscaleSetting': [insights.AutoscaleSettingForProvider, insights.AutoscaleSettingAtProvider];
  'insights/Component': [insights.ComponentForProvider, insights.ComponentAtProvider];
  'insights/DataCollectionRule': [insights.DataCollectionRuleForProvider, insights.DataCollectionRuleAtProvider];
  'insights/DataCollectionRuleAssociation': [
    insights.DataCollectionRuleAssociationForProvider,
    insights.DataCollectionRuleAssociationAtProvider,
  ];
  'insights/DiagnosticSetting': [insights.DiagnosticSettingForProvider, insights.DiagnosticSettingAtProvider];
  'insights/MetricAlert': [insights.MetricAlertForProvider, insights.MetricAlertAtProvider];
  'insights/ScheduledQueryRule': [insights.ScheduledQueryRuleForProvider, insights.ScheduledQueryRuleAtProvider];
  'keyvault/Key': [keyvault.KeyForProvider, keyvault.KeyAtProvider];
  'keyvault/Secret': [keyvault.SecretForProvider, keyvault.SecretAtProvider];
  'keyvault/Vault': [keyvault.VaultForProvider, keyvault.VaultAtProvider];
  'managedidentity/FederatedIdentityCredential': [
    managedidentity.FederatedIdentityCredentialForProvider,
    managedidentity.FederatedIdentityCredentialAtProvider,
  ];
  'managedidentity/UserAssignedIdentity': [
    managedidentity.UserAssignedIdentityForProvider,
    managedidentity.UserAssignedIdentityAtProvider,
  ];
  'management/ManagementGroup': [management.ManagementGroupForProvider, management.ManagementGroupAtProvider];
  'management/Subscription': [management.SubscriptionForProvider, management.SubscriptionAtProvider];
  'network/ApplicationGateway': [network.ApplicationGatewayForProvider, network.ApplicationGatewayAtProvider];
  'network/ApplicationSecurityGroup': [
    network.ApplicationSecurityGroupForProvider,
    network.ApplicationSecurityGroupAtProvider,
  ];
  'network/AzureFirewall': [network.AzureFirewallForProvider, network.AzureFirewallAtProvider];
  'network/BastionHost': [network.BastionHostForProvider, network.BastionHostAtProvider];
  'network/DnsARecord': [network.DnsARecordForProvider, network.DnsARecordAtProvider];
  'network/DnsCNAMERecord': [network.DnsCNAMERecordForProvider, network.DnsCNAMERecordAtProvider];
  'network/DnsTXTRecord': [network.DnsTXTRecordForProvider, network.DnsTXTRecordAtProvider];
  'network/DnsZone': [network.DnsZoneForProvider, network.DnsZoneAtProvider];
  'network/FirewallPolicy': [network.FirewallPolicyForProvider, network.FirewallPolicyAtProvider];
  'network/LoadBalancer': [network.LoadBalancerForProvider, network.LoadBalancerAtProvider];
  'network/NatGateway': [network.NatGatewayForProvider, network.NatGatewayAtProvider];
  'network/NetworkInterface': [network.NetworkInterfaceForProvider, network.NetworkInterfaceAtProvider];
  'network/NetworkSecurityGroup': [network.NetworkSecurityGroupForProvider, network.NetworkSecurityGroupAtProvider];
  'network/PrivateDnsARecord': [network.PrivateDnsARecordForProvider, network.PrivateDnsARecordAtProvider];
  'network/PrivateDnsZone': [network.PrivateDnsZoneForProvider, network.PrivateDnsZoneAtProvider];
  'network/PrivateDnsZoneGroup': [network.PrivateDnsZoneGroupForProvider, network.PrivateDnsZoneGroupAtProvider];
  'network/PrivateEndpoint': [network.PrivateEndpointForProvider, network.PrivateEndpointAtProvider];
  'network/PublicIPAddress': [network.PublicIPAddressForProvider, network.PublicIPAddressAtProvider];
  'network/PublicIPPrefix': [network.PublicIPPrefixForProvider, network.PublicIPPrefixAtProvider];
  'network/Route': [network.RouteForProvider, network.RouteAtProvider];
  'network/RouteTable': [network.RouteTableForProvider, network.RouteTableAtProvider];
  'network/RuleCollectionGroup': [network.RuleCollectionGroupForProvider, network.RuleCollectionGroupAtProvider];
  'network/SecurityRule': [network.SecurityRuleForProvider, network.SecurityRuleAtProvider];
  'network/Subnet': [network.SubnetForProvider, network.SubnetAtProvider];
  'network/VirtualNetwork': [network.VirtualNetworkForProvider, network.VirtualNetworkAtProvider];
  'network/VirtualNetworkGateway': [network.VirtualNetworkGatewayForProvider, network.VirtualNetworkGatewayAtProvider];
  'network/VirtualNetworkLink': [network.VirtualNetworkLinkForProvider, network.VirtualNetworkLinkAtProvider];
  'network/VirtualNetworkPeering': [network.VirtualNetworkPeeringForProvider, network.VirtualNetworkPeeringAtProvider];
  'operationalinsights/Workspace': [operationalinsights.WorkspaceForProvider, operationalinsights.WorkspaceAtProvider];
  'resources/ResourceGroup': [resources.ResourceGroupForProvider, resources.ResourceGroupAtProvider];
  'search/SearchService': [search.SearchServiceForProvider, search.SearchServiceAtProvider];
  'servicebus/AuthorizationRule': [servicebus.AuthorizationRuleForProvider, servicebus.AuthorizationRuleAtProvider];
  'servicebus/Namespace': [servicebus.NamespaceForProvider, servicebus.NamespaceAtProvider];
  'servicebus/Queue': [servicebus.QueueForProvider, servicebus.QueueAtProvider];
  'servicebus/Rule': [servicebus.RuleForProvider, servicebus.RuleAtProvider];
  'servicebus/Subscription': [servicebus.SubscriptionForProvider, servicebus.SubscriptionAtProvider];
  'servicebus/Topic': [servicebus.TopicForProvider, servicebus.TopicAtProvider];
  'sql/Database': [sql.DatabaseForProvider, sql.DatabaseAtProvider];
  'sql/ElasticPool': [sql.ElasticPoolForProvider, sql.ElasticPoolAtProvider];
  'sql/FirewallRule': [sql.FirewallRuleForProvider, sql.FirewallRuleAtProvider];
  'sql/Server': [sql.ServerForProvider, sql.ServerAtProvider];
  'sql/ServerAdministrator': [sql.ServerAdministratorForProvider, sql.ServerAdministratorAtProvider];
  'sql/VirtualNetworkRule': [sql.VirtualNetworkRuleForProvider, sql.VirtualNetworkRuleAtProvider];
  'storage/BlobService': [storage.BlobServiceForProvider, storage.BlobServiceAtProvider];
  'storage/Container': [storage.ContainerForProvider, storage.ContainerAtProvider];
  'storage/FileService': [storage.FileServiceForProvider, storage.FileServiceAtProvider];
  'storage/ManagementPolicy': [storage.ManagementPolicyForProvider, storage.ManagementPolicyAtProvider];
  'storage/Queue': [storage.QueueForProvider, storage.QueueAtProvider];
  'storage/Share': [storage.ShareForProvider, storage.ShareAtProvider];
  'storage/StorageAccount': [storage.StorageAccountForProvider, storage.StorageAccountAtProvider];
  'storage/Table': [storage.TableForProvider, storage.TableAtProvider];
  'web/FtpBasicPublishingCredentialsPolicy': [
    web.FtpBasicPublishingCredentialsPolicyForProvider,
    web.FtpBasicPublishingCredentialsPolicyAtProvider,
  ];
  'web/HostNameBinding': [web.HostNameBindingForProvider, web.HostNameBindingAtProvider];
  'web/ScmBasicPublishingCredentialsPolicy': [
    web.ScmBasicPublishingCredentialsPolicyForProvider,
    web.ScmBasicPublishingCredentialsPolicyAtProvider,
  ];
  'web/ServerFarm': [web.ServerFarmForProvider, web.ServerFarmAtProvider];
  'web/Site': [web.SiteForProvider, web.SiteAtProvider];
  'web/Slot': [web.SlotForProvider, web.SlotAtProvider];
  'web/StaticSite': [web.StaticSiteForProvider, web.StaticSiteAtProvider];
  'web/WebConfig': [web.WebConfigForProvider, web.WebConfigAtProvider];
}

export type KindName = keyof Kinds;
