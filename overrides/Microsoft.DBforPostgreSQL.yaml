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
    - properties.availabilityZone
    - properties.highAvailability.standbyAvailabilityZone

Microsoft.DBforPostgreSQL/flexibleServers/configurations:
  alwaysExists: true

Microsoft.DBforPostgreSQL/flexibleServers/databases:
  isContent: true
  builtIn: [postgres, azure_maintenance, azure_sys]
  builtInWithData: [postgres]
  immutable: [properties.charset]

Microsoft.DBforPostgreSQL/flexibleServers/migrations:
  readOnly: [currentStatus, sourceDbServerMetadata, targetDbServerMetadata]
