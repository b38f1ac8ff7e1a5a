# yaml-language-server: $schema=schema.json

Microsoft.Consumption/budgets:
  refs: { contactGroups: Microsoft.Insights/actionGroups }
  errors:
    - message: Start date of budgets cannot be updated
      class: terminal
      advice: put timePeriod.startDate back, or make a budget with another name
  source:
    - https://github.com/Azure/CanadaPubSecALZ/issues/317
