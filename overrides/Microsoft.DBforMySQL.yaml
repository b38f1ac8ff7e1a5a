# yaml-language-server: $schema=schema.json

Microsoft.DBforMySQL/flexibleServers:
  createOnly: [properties.createMode, properties.restorePointInTime]
  immutable: [properties.administratorLogin]
  readiness:
    path: properties.state
    usable: [Ready]
    busy: [Provisioning, Creating, Updating, Starting, Stopping, Restarting, Dropping, Deleting]
    advice: a stopped server takes no changes until it is started
  connection:
    details:
      endpoint: { path: properties.fullyQualifiedDomainName }
      port: '3306'
      username: { path: properties.administratorLogin }
    credentials:
      password: { path: properties.administratorLoginPassword }
  upjetConnection:
    - keys:
        attribute.administrator_password: { path: properties.administratorLoginPassword }
  moving:
    - paths: [properties.availabilityZone, properties.highAvailability.standbyAvailabilityZone]
      when: { path: properties.highAvailability.mode, is: [ZoneRedundant] }
    - paths: [properties.storage.storageSizeGB, properties.storage.iops]
      when: { path: properties.storage.autoGrow, is: [Enabled] }
  oneWay: [properties.storage.storageSizeGB]
  afterCreate: [properties.maintenanceWindow]
  # High availability needs auto-grow to be on already.
  steps:
    - paths: [properties.replicationRole]
    - paths: [properties.highAvailability]
  # The least IOPS rise with the size.
  derived:
    properties.storage.storageSizeGB: [properties.storage.iops]
    properties.highAvailability.mode: [properties.highAvailability.standbyAvailabilityZone]
  clearedBy: { properties.maintenanceWindow.customWindow: Disabled, properties.highAvailability.mode: Disabled }
  unshown: [properties.sourceServerResourceId]
  source:
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/006557af78f7057db905a2e01643889adbe4e25d/internal/services/mysql/mysql_flexible_server_resource.go
    - '@azure/arm-mysql-flexible 3.1.0'
    - recorded traffic of Azure/azure-cli

Microsoft.DBforMySQL/flexibleServers/configurations:
  alwaysExists: true
  alwaysSent: &byUser { properties: { source: user-override } }
  notSentBack: [properties.source]
  reset: { body: *byUser, from: { properties.value: properties.defaultValue } }
  errors: &errors
    - { code: ServerUnavailableForOperation, message: Stopped, class: wait, advice: Start the server }
  source:
    - https://github.com/pulumi/pulumi-azure-native/blob/10998e72a1e80fb8e710873ed1369772102c7d5e/provider/pkg/openapi/defaults/defaultResourcesState.go
    - &stopped https://github.com/turbot/steampipe-plugin-azure/issues/859
    - recorded traffic of Azure/azure-cli

Microsoft.DBforMySQL/flexibleServers/databases:
  isContent: true
  builtIn: [information_schema, mysql, performance_schema, sys]
  errors: *errors
  source:
    - *stopped

Microsoft.DBforMySQL/flexibleServers/firewallRules:
  required: [startIpAddress, endIpAddress]
  errors: *errors
  source:
    - *stopped
