# yaml-language-server: $schema=schema.json

Microsoft.DataBox/jobs:
  secret: [carrierAccountNumber]
  refs: { resourceGroupId: Microsoft.Resources/resourceGroups }
