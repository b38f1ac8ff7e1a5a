import { rowsFor, type Row } from './behaviour.js';

/** What PATCH does, where it is not a merge patch of the whole body. From the operations in Microsoft's SDKs. */
export const VERBS: readonly Row[] = [
  ...rowsFor(
    {
      ApiManagement: 'service/policies service/apis/policies',
      App: 'containerApps/authConfigs managedEnvironments/storages',
      AppConfiguration: 'configurationStores/keyValues',
      Authorization: 'locks policyDefinitions roleAssignments roleDefinitions roleEligibilityScheduleRequests',
      Cache: 'Redis/accessPolicyAssignments Redis/firewallRules Redis/linkedServers',
      ContainerService: 'managedClusters/agentPools managedClusters/maintenanceConfigurations',
      DBforMySQL: 'flexibleServers/databases flexibleServers/firewallRules',
      DBforPostgreSQL: 'flexibleServers/administrators flexibleServers/databases flexibleServers/firewallRules',
      DocumentDB: `databaseAccounts/mongodbDatabases databaseAccounts/mongodbDatabases/collections
        databaseAccounts/sqlDatabases databaseAccounts/sqlDatabases/containers databaseAccounts/sqlRoleAssignments
        databaseAccounts/sqlRoleDefinitions`,
      EventHub: `namespaces/authorizationRules namespaces/eventhubs namespaces/eventhubs/authorizationRules
        namespaces/eventhubs/consumergroups`,
      Insights: 'dataCollectionRuleAssociations diagnosticSettings',
      KeyVault: 'vaults/keys',
      ManagedIdentity: 'userAssignedIdentities/federatedIdentityCredentials',
      Network: `ApplicationGatewayWebApplicationFirewallPolicies firewallPolicies/ruleCollectionGroups
        loadBalancers/backendAddressPools loadBalancers/inboundNatRules networkSecurityGroups/securityRules
        privateEndpoints privateEndpoints/privateDnsZoneGroups privateLinkServices routeTables/routes
        virtualNetworks/subnets virtualNetworks/virtualNetworkPeerings`,
      ServiceBus: `namespaces/authorizationRules namespaces/queues namespaces/topics namespaces/topics/subscriptions
        namespaces/topics/subscriptions/rules`,
      Sql: 'servers/administrators servers/auditingSettings servers/firewallRules servers/virtualNetworkRules',
      Storage: `storageAccounts/blobServices storageAccounts/blobServices/containers/immutabilityPolicies
        storageAccounts/fileServices storageAccounts/managementPolicies storageAccounts/queueServices
        storageAccounts/tableServices`,
      Web: 'sites/hostNameBindings',
    },
    { patch: 'none' },
  ),
  ...rowsFor(
    {
      Network: `applicationGateways applicationSecurityGroups azureFirewalls connections ddosProtectionPlans
        firewallPolicies loadBalancers localNetworkGateways natGateways networkInterfaces networkSecurityGroups
        publicIPAddresses publicIPPrefixes routeTables virtualHubs virtualNetworkGateways virtualNetworks virtualWans`,
    },
    { patch: 'tags' },
  ),
  ...rowsFor(
    {
      App: 'managedEnvironments/managedCertificates',
      ContainerService: 'managedClusters',
      Network: 'dnsZones',
    },
    { patch: ['tags'] },
  ),
  ...rowsFor({ EventGrid: 'systemTopics', Insights: 'dataCollectionRules' }, { patch: ['tags', 'identity'] }),
  ...rowsFor({ Insights: 'actionGroups activityLogAlerts' }, { patch: ['tags', 'identity', 'properties.enabled'] }),
];
