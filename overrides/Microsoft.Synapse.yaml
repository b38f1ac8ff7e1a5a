# yaml-language-server: $schema=schema.json

Microsoft.Synapse/workspaces/integrationRuntimes:
  builtIn: [AutoResolveIntegrationRuntime]

Microsoft.Synapse/workspaces/managedIdentitySqlControlSettings:
  notSentBack: [properties.grantSqlControlToManagedIdentity.actualState]
  source:
    - recorded traffic of yahyaalaidyaboyaser/azure-cli

Microsoft.Synapse/workspaces/sqlPools:
  createOnly: [properties.restorePointInTime]
  source:
    - recorded traffic of yahyaalaidyaboyaser/azure-cli
