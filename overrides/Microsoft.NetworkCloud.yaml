# yaml-language-server: $schema=schema.json

Microsoft.NetworkCloud/virtualMachines:
  secret: [userData, userDataContent]
