# yaml-language-server: $schema=schema.json

Microsoft.Automation/automationAccounts/modules:
  isContent: false

Microsoft.Automation/automationAccounts/powerShell72Modules:
  isContent: false
