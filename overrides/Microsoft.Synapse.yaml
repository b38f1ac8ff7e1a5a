# yaml-language-server: $schema=schema.json

Microsoft.Synapse/workspaces/integrationRuntimes:
  builtIn: [AutoResolveIntegrationRuntime]
