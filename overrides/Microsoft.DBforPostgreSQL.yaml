# yaml-language-server: $schema=schema.json

Microsoft.DBforPostgreSQL/flexibleServers:
  readOnly: [primaryEncryptionKeyStatus, geoBackupEncryptionKeyStatus]
  createOnly: [properties.createMode, properties.pointInTimeUTC]
  immutable: [properties.administratorLogin]
  readiness:
    path: properties.state
    usable: [Ready]
    busy: [Provisioning, Creating, Updating, Starting, Stopping, Restarting, Dropping, Deleting]
  connection:
    details:
      endpoint: { path: properties.fullyQualifiedDomainName }
      port: '5432'
      username: { path: properties.administratorLogin }
    credentials:
      password: { path: properties.administratorLoginPassword }
    off: { path: properties.authConfig.passwordAuth, when: [Disabled] }
  moving:
    - paths: [properties.availabilityZone, properties.highAvailability.standbyAvailabilityZone]
      when: { path: properties.highAvailability.mode, is: [ZoneRedundant] }
    - paths: [properties.storage.storageSizeGB, properties.storage.tier, properties.storage.iops]
      when: { path: properties.storage.autoGrow, is: [Enabled] }
  derived:
    properties.storage.storageSizeGB: [properties.storage.tier, properties.storage.iops]
    properties.storage.tier: [properties.storage.iops]
  oneWay: [properties.storage.storageSizeGB]
  chosenByAzure: { properties.authConfig.tenantId: '' }
  source:
    - recorded traffic of stolostron/azure-service-operator
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/006557af78f7057db905a2e01643889adbe4e25d/internal/services/postgres/postgresql_flexible_server_resource.go
    - '@azure/arm-postgresql-flexible 9.0.0'

Microsoft.DBforPostgreSQL/flexibleServers/configurations:
  alwaysExists: true

Microsoft.DBforPostgreSQL/flexibleServers/databases:
  isContent: true
  builtIn: [postgres, azure_maintenance, azure_sys]
  builtInWithData: [postgres]
  immutable: [properties.charset]

Microsoft.DBforPostgreSQL/flexibleServers/migrations:
  readOnly: [currentStatus, sourceDbServerMetadata, targetDbServerMetadata]
