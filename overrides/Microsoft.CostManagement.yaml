# yaml-language-server: $schema=schema.json

Microsoft.CostManagement/budgets:
  refs: { contactGroups: Microsoft.Insights/actionGroups }

Microsoft.CostManagement/exports:
  etagField: eTag
  source:
    - https://github.com/Azure/bicep/issues/6404

Microsoft.CostManagement/scheduledActions:
  refs: { viewId: Microsoft.CostManagement/views }
  etagField: eTag
  source:
    - https://github.com/Azure/bicep/issues/9393
