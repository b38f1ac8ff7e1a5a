# yaml-language-server: $schema=schema.json

Microsoft.DBforMySQL/flexibleServers:
  createOnly: [properties.createMode, properties.restorePointInTime]
  immutable: [properties.administratorLogin]
  readiness:
    path: properties.state
    usable: [Ready]
    busy: [Provisioning, Creating, Updating, Starting, Stopping, Restarting, Dropping, Deleting]
  connection:
    details:
      endpoint: { path: properties.fullyQualifiedDomainName }
      port: '3306'
      username: { path: properties.administratorLogin }
    credentials:
      password: { path: properties.administratorLoginPassword }
  moving:
    - properties.availabilityZone
    - properties.highAvailability.standbyAvailabilityZone

Microsoft.DBforMySQL/flexibleServers/configurations:
  alwaysExists: true

Microsoft.DBforMySQL/flexibleServers/databases:
  isContent: true
  builtIn: [information_schema, mysql, performance_schema, sys]

Microsoft.DBforMySQL/flexibleServers/firewallRules:
  required: [startIpAddress, endIpAddress]
