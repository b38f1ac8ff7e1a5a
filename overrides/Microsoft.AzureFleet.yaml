# yaml-language-server: $schema=schema.json

Microsoft.AzureFleet/fleets:
  secret: ['additionalUnattendContent[*].content', customData]
