/** What Azure's names mean, in any type. The exceptions are in the catalogue's overrides. */

/** Type segments and fixed names that Azure writes without the capitals that make a kind's name readable. */
export const COMPOUND_WORDS: readonly string[] = (
  'AppSettings AuthSettings AzureStorageAccounts ConnectionStrings PushSettings ' +
  'AuthSettingsV2 AutoscaleSettings ConsumerGroups CustomDnsSuffix EventHubs ExportConfiguration HybridConnection ' +
  'LogProfiles OneDeploy P2sVpnGateways PortalConfigs PortalSettings PremierAddons RaiTopics SchemaGroups ServerFarms ' +
  'SiteContainers SiteExtensions SourceControls VirtualEndpoints WebTests WorkbookTemplates'
).split(' ');
