# yaml-language-server: $schema=schema.json

Microsoft.DomainRegistration/domains:
  refs: { dnsZoneId: Microsoft.Network/dnsZones }
