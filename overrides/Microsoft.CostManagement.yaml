# yaml-language-server: $schema=schema.json

Microsoft.CostManagement/exports:
  etagField: eTag
  source:
    - https://github.com/Azure/bicep/issues/6404

Microsoft.CostManagement/scheduledActions:
  etagField: eTag
  source:
    - https://github.com/Azure/bicep/issues/9393
