# yaml-language-server: $schema=schema.json

Microsoft.Automation/automationAccounts/certificates:
  secret: [base64Value]

Microsoft.Automation/automationAccounts/connections:
  secret: [fieldDefinitionValues]

Microsoft.Automation/automationAccounts/modules:
  isContent: false

Microsoft.Automation/automationAccounts/powerShell72Modules:
  isContent: false

Microsoft.Automation/automationAccounts/webhooks:
  secret: [properties.uri]
