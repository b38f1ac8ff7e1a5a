# yaml-language-server: $schema=schema.json

Microsoft.DevCenter/devcenters:
  referredToAs: ^devCenterId$
