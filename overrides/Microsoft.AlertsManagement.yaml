# yaml-language-server: $schema=schema.json

Microsoft.AlertsManagement/actionRules:
  refs: { scopes: true }

Microsoft.AlertsManagement/smartDetectorAlertRules:
  refs: { scope: true }
