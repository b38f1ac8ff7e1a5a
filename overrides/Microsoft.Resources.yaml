# yaml-language-server: $schema=schema.json

Microsoft.Resources/tags:
  alwaysExists: true
  defaultName: default
