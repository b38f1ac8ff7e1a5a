# yaml-language-server: $schema=schema.json

Microsoft.DataMigration/services:
  refs: { virtualNicId: Microsoft.Network/networkInterfaces }
