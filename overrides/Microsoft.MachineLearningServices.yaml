# yaml-language-server: $schema=schema.json

Microsoft.MachineLearningServices/workspaces:
  falseByDefault: [properties.allowPublicAccessWhenBehindVnet]
  errors:
    - message: Soft-deleted workspace exists
      class: terminal
      advice: recover or purge the deleted workspace of this name, or choose another name
  source:
    - https://github.com/Azure/ResourceModules/issues/3596
    - recorded traffic of Azure/azure-service-operator

Microsoft.MachineLearningServices/workspaces/connections:
  unshown: [properties.value, properties.valueFormat]
  source:
    - recorded traffic of Azure/azure-service-operator

Microsoft.MachineLearningServices/workspaces/datastores:
  builtIn: [workspace*store, workspaceworkingdirectory]
  source:
    - https://azure.github.io/azureml-sdk-for-r/reference/get_default_datastore.html
