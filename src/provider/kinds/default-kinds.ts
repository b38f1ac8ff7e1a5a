import type { Catalog } from '../../azure/catalog/catalog.js';
import type { KindSummary } from '../../azure/catalog/descriptor.js';

/**
 * By service. A stock Crossplane activates every kind in a package, at megabytes of API server memory each, so these
 * are 150 at most. A kind may join but never leave: an upgrade would abandon its objects.
 */
const DEFAULT_KINDS = {
  apimanagement: 'Api ApiPolicy Backend NamedValue Operation Policy Product Service Subscription',
  app: 'AuthConfig ContainerApp Job ManagedCertificate ManagedEnvironment ManagedEnvironmentStorage',
  appconfiguration: 'ConfigurationStore KeyValue',
  authorization:
    'Lock PolicyAssignment PolicyDefinition PolicyExemption PolicySetDefinition RoleAssignment RoleDefinition',
  cache: 'AccessPolicyAssignment Database FirewallRule Redis RedisEnterprise',
  cognitiveservices: 'Account Connection Deployment Project ProjectConnection',
  compute: 'Disk DiskEncryptionSet VirtualMachine VirtualMachineExtension VirtualMachineScaleSet',
  consumption: 'Budget',
  containerregistry: 'Registry Replication',
  containerservice: 'AgentPool MaintenanceConfiguration ManagedCluster',
  dbformysql: 'Administrator Configuration Database FirewallRule FlexibleServer',
  dbforpostgresql: 'Administrator Configuration Database FirewallRule FlexibleServer',
  documentdb: 'Collection Container DatabaseAccount MongodbDatabase SqlDatabase SqlRoleAssignment SqlRoleDefinition',
  eventgrid: 'EventSubscription SystemTopic SystemTopicEventSubscription Topic',
  eventhub: 'AuthorizationRule ConsumerGroup EventHub EventHubAuthorizationRule Namespace',
  insights: `ActionGroup ActivityLogAlert AutoscaleSetting Component DataCollectionRule DataCollectionRuleAssociation \
    DiagnosticSetting MetricAlert ScheduledQueryRule`,
  keyvault: 'Key Secret Vault',
  managedidentity: 'FederatedIdentityCredential UserAssignedIdentity',
  management: 'ManagementGroup Subscription',
  network: `ApplicationGateway ApplicationSecurityGroup AzureFirewall BastionHost DnsARecord DnsCNAMERecord DnsTXTRecord \
    DnsZone FirewallPolicy LoadBalancer NatGateway NetworkInterface NetworkSecurityGroup PrivateDnsARecord \
    PrivateDnsZone PrivateDnsZoneGroup PrivateEndpoint PublicIPAddress PublicIPPrefix Route RouteTable \
    RuleCollectionGroup SecurityRule Subnet VirtualNetwork VirtualNetworkGateway VirtualNetworkLink \
    VirtualNetworkPeering`,
  operationalinsights: 'Workspace',
  resources: 'ResourceGroup',
  search: 'SearchService',
  servicebus: 'AuthorizationRule Namespace Queue Rule Subscription Topic',
  sql: 'Database ElasticPool FirewallRule Server ServerAdministrator VirtualNetworkRule',
  storage: 'BlobService Container FileService ManagementPolicy Queue Share StorageAccount Table',
  web: `FtpBasicPublishingCredentialsPolicy HostNameBinding ScmBasicPublishingCredentialsPolicy ServerFarm Site Slot \
    StaticSite WebConfig`,
} as const;

type Words<Text> = Text extends `${infer First} ${infer Rest}` ? First | Words<Rest> : Text;
export type DefaultKinds = { [Service in keyof typeof DEFAULT_KINDS]: Words<(typeof DEFAULT_KINDS)[Service]> };

/** The generated kinds that the default package holds. Every other type is within reach through `ArmResource`. */
export function defaultKinds(catalog: Catalog): KindSummary[] {
  return catalog.kinds.filter(({ service, kind }) => isDefaultKind(service, kind));
}

export function isDefaultKind(service: string, kind: string): boolean {
  return (
    Object.hasOwn(DEFAULT_KINDS, service) && DEFAULT_KINDS[service as keyof DefaultKinds].split(/ +/).includes(kind)
  );
}
