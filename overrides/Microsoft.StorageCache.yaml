# yaml-language-server: $schema=schema.json

Microsoft.StorageCache/amlFilesystems:
  refs: { filesystemSubnet: Microsoft.Network/virtualNetworks/subnets }

Microsoft.StorageCache/caches:
  refs: { properties.subnet: Microsoft.Network/virtualNetworks/subnets }
