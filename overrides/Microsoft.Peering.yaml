# yaml-language-server: $schema=schema.json

Microsoft.Peering/peeringServices:
  secret: [logAnalyticsWorkspaceProperties.key]
