# yaml-language-server: $schema=schema.json

Microsoft.MachineLearningServices/workspaces/datastores:
  builtIn: [workspace*store, workspaceworkingdirectory]
