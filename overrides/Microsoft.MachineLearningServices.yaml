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

Microsoft.MachineLearningServices/workspaces/computes:
  secret: [sslConfiguration.key]

Microsoft.MachineLearningServices/workspaces/connections:
  secret: [properties.value]
  unshown: [properties.value, properties.valueFormat]
  source:
    - recorded traffic of Azure/azure-service-operator

Microsoft.MachineLearningServices/workspaces/datastores:
  secret: [secrets.key, secrets.certificate]
  builtIn: [workspace*store, workspaceworkingdirectory]
  source:
    - https://azure.github.io/azureml-sdk-for-r/reference/get_default_datastore.html
