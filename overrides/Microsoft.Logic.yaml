# yaml-language-server: $schema=schema.json

Microsoft.Logic/integrationAccounts/agreements:
  secret: [authorizationValue]

Microsoft.Logic/integrationAccounts/assemblies:
  notSecret: [assemblyPublicKeyToken]

Microsoft.Logic/integrationAccounts/maps:
  secret: [contentLink.uri]

Microsoft.Logic/integrationAccounts/schemas:
  secret: [contentLink.uri]

Microsoft.Logic/workflows:
  patch: [tags, identity]
  source:
    - https://github.com/Azure/azure-rest-api-specs/issues/8743
