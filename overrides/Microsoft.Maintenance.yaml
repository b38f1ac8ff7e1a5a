# yaml-language-server: $schema=schema.json

Microsoft.Maintenance/configurationAssignments:
  refs: { maintenanceConfigurationId: Microsoft.Maintenance/maintenanceConfigurations }
