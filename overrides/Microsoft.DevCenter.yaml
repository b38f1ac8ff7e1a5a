# yaml-language-server: $schema=schema.json

Microsoft.DevCenter/devcenters:
  referredToAs: ^devCenterId$

Microsoft.DevCenter/devcenters/devboxdefinitions:
  refs: { imageReference.id: true }
