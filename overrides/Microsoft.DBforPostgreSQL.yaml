# yaml-language-server: $schema=schema.json

Microsoft.DBforPostgreSQL/flexibleServers:
  oneWriteAtATime: true
  readOnly: [primaryEncryptionKeyStatus, geoBackupEncryptionKeyStatus]
  createOnly: [properties.createMode, properties.pointInTimeUTC]
  immutable:
    [properties.administratorLogin, properties.backup.geoRedundantBackup, properties.network.delegatedSubnetResourceId]
  readiness:
    path: properties.state
    usable: [Ready]
    busy: [Provisioning, Creating, Updating, Starting, Stopping, Restarting, Dropping, Deleting]
    advice: a stopped server takes no changes until it is started
  connection:
    details:
      endpoint: { path: properties.fullyQualifiedDomainName }
      port: '5432'
      username: { path: properties.administratorLogin }
    credentials:
      password: { path: properties.administratorLoginPassword }
    off: { path: properties.authConfig.passwordAuth, when: [Disabled] }
  upjetConnection:
    - keys:
        endpoint: { path: properties.fullyQualifiedDomainName }
        username: [{ path: properties.administratorLogin }, '@', { path: name }]
        password: { path: properties.administratorLoginPassword }
        port: '5432'
        attribute.administrator_password: { path: properties.administratorLoginPassword }
  moving:
    - paths: [properties.availabilityZone, properties.highAvailability.standbyAvailabilityZone]
      when: { path: properties.highAvailability.mode, is: [ZoneRedundant] }
    - paths: [properties.storage.storageSizeGB, properties.storage.tier, properties.storage.iops]
      when: { path: properties.storage.autoGrow, is: [Enabled] }
  derived:
    properties.storage.storageSizeGB: [properties.storage.tier]
    properties.highAvailability.mode: [properties.highAvailability.standbyAvailabilityZone]
  oneWay: [properties.storage.storageSizeGB]
  chosenByAzure: { properties.authConfig.tenantId: '' }
  afterCreate: [properties.maintenanceWindow]
  steps:
    - paths: [properties.replicationRole, properties.replica]
    - paths: [properties.version]
  notSentBack:
    # Only these disks have IOPS and throughput of their own. Those of the others come with the tier.
    - paths: [properties.storage.iops, properties.storage.throughput]
      when: { path: properties.storage.type, isNot: [PremiumV2_LRS, UltraSSD_LRS] }
    - { paths: [properties.storage.type], when: { path: properties.storage.type, is: [''] } }
    - {
        paths: [properties.authConfig.tenantId],
        when: { path: properties.authConfig.activeDirectoryAuth, is: [Disabled] },
      }
  clearedBy: { properties.maintenanceWindow.customWindow: Disabled, properties.highAvailability.mode: Disabled }
  errors: &errors
    - { code: ServerStoppedError, class: wait, advice: Start the server }
    - { code: ServerBusy, class: retry }
  unshown: [properties.sourceServerResourceId]
  source:
    - recorded traffic of Azure/azure-service-operator
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/006557af78f7057db905a2e01643889adbe4e25d/internal/services/postgres/postgresql_flexible_server_resource.go
    - '@azure/arm-postgresql-flexible 9.0.0'
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/015f68e50d6ee45407d9480785cf70c2098cca77/website/docs/r/postgresql_flexible_server.html.markdown
    - recorded traffic of Azure/azure-cli

Microsoft.DBforPostgreSQL/flexibleServers/administrators:
  errors: *errors
  source:
    - &stopped https://github.com/turbot/steampipe-plugin-azure/pull/1015

Microsoft.DBforPostgreSQL/flexibleServers/configurations:
  alwaysExists: true
  readiness:
    path: properties.isConfigPendingRestart
    usable: [false]
    advice: the value takes effect once the server is restarted
  # Every write needs this source beside the value, even one that restores the default.
  patch: []
  alwaysSent: &byUser { properties: { source: user-override } }
  notSentBack: [properties.source]
  reset: { body: *byUser, from: { properties.value: properties.defaultValue } }
  errors: *errors
  source:
    - https://github.com/pulumi/pulumi-azure-native/blob/2843ac97d6999c8d265714ecc7dc11adbbf51825/provider/pkg/resources/customresources/custom_postgres_config.go
    - https://github.com/hashicorp/terraform-provider-azurerm/issues/28298
    - *stopped
    - '@azure/arm-postgresql-flexible 9.0.0'

Microsoft.DBforPostgreSQL/flexibleServers/databases:
  isContent: true
  builtIn: [postgres, azure_maintenance, azure_sys]
  builtInWithData: [postgres]
  immutable: [properties.charset]
  errors: *errors
  source:
    - *stopped

Microsoft.DBforPostgreSQL/flexibleServers/firewallRules:
  errors: *errors
  source:
    - *stopped

Microsoft.DBforPostgreSQL/flexibleServers/migrations:
  readOnly: [currentStatus, sourceDbServerMetadata, targetDbServerMetadata]

Microsoft.DBforPostgreSQL/serverGroupsv2:
  kind: ServerGroup

Microsoft.DBforPostgreSQL/serverGroupsv2/firewallRules:
  kind: ServerGroupFirewallRule

Microsoft.DBforPostgreSQL/serverGroupsv2/privateEndpointConnections:
  kind: ServerGroupPrivateEndpointConnection

Microsoft.DBforPostgreSQL/serverGroupsv2/roles:
  kind: ServerGroupRole
