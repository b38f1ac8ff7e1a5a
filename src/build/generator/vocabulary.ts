/** What Azure's names mean, in any type. The exceptions are in the catalogue's overrides. */

/** Type segments and fixed names that Azure writes without the capitals that make a kind's name readable. */
export const COMPOUND_WORDS: readonly string[] = (
  'AppSettings ArtifactSources AttachedNetworks AuthenticationSettings AuthSettings AuthSettingsV2 ' +
  'AutoscaleSettings AzureStorageAccounts BackupConfig BackupStorageConfig ConnectionStrings ConsumerGroups ' +
  'CustomDnsSuffix CustomImages DevBoxDefinitions DevCenters DevOps DicomServices DiscoveryRules EventHubs ' +
  'ExportConfiguration FhirDestinations FhirServices FqdnLists HealthModels HybridConnection IotConnectors ' +
  'LinkedServices LogProfiles MaintenanceWindows NotificationChannels OneDeploy P2sVpnGateways PortalConfigs ' +
  'PortalSettings PrefixLists PremierAddons PushSettings RaiTopics ReplicationVCenters ResourceTypeRegistrations ' +
  'SchemaGroups ServerFarms ServiceFabrics ServiceRunners SignalDefinitions SiteContainers SiteExtensions ' +
  'SourceControls StreamingJobs TrafficManagerProfiles VCenters VirtualEndpoints VirtualMachines VirtualNetworks ' +
  'VolumeGroups WebTests WorkbookTemplates'
).split(' ');

/** The names of fields that are secrets in every schema that has them, besides those that `isSecretName` knows. */
export const SECRET_FIELDS: readonly RegExp[] = [
  /^(app|application|bitLocker|certificate|ingestion|integrity|license|luis|pass|servicePrincipal|workspace)Key$/i,
  /(accessKey\d|extensionKey\d|authenticationKey|accessPolicyKey|appInsightKey|privateKeyData|passwordValue)$/i,
  /^((apns|mpns|wns)Certificate|base64EncodedCertificates|certificateObject|embeddedCertData)$/,
  /^(secretText|secureValue|secret\w+Values?|encryptedKey(ForSecureFields)?|webhookKey|peeringServicePrefixKey)$/,
  /(^auth|linkingAuth|embed|^magic)Code$/i,
  // These carry a shared access signature.
  /^(backupBlobContainerUri|primingManifestUrl|sasKeyForLabel)$/,
];

/** The names of models whose `value` is a secret. */
export const SECRET_MODELS = /(secret|password)(properties|object|info|storeResource)?$|^secureString$/i;
