# yaml-language-server: $schema=schema.json

Microsoft.App/connectedEnvironments/certificates:
  secret: [properties.value]

Microsoft.App/containerApps:
  refs:
    environmentId: Microsoft.App/managedEnvironments

Microsoft.App/jobs:
  refs:
    environmentId: Microsoft.App/managedEnvironments

Microsoft.App/managedEnvironments:
  secret: [dataDogConfiguration.key, 'headers[*].value']

Microsoft.App/managedEnvironments/certificates:
  secret: [properties.value]

Microsoft.App/sessionPools:
  refs:
    environmentId: Microsoft.App/managedEnvironments
