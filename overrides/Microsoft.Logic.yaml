# yaml-language-server: $schema=schema.json

Microsoft.Logic/integrationAccounts/assemblies:
  notSecret: [assemblyPublicKeyToken]

Microsoft.Logic/workflows:
  patch: [tags, identity]
  source:
    - https://github.com/Azure/azure-rest-api-specs/issues/8743
