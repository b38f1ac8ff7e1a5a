# yaml-language-server: $schema=schema.json

Microsoft.Network/applicationGateways:
  secret: ['sslCertificates[*].properties.data']
  refs:
    firewallPolicy.id: Microsoft.Network/ApplicationGatewayWebApplicationFirewallPolicies

Microsoft.Network/dnsZones/A:
  kind: DnsARecord

Microsoft.Network/dnsZones/AAAA:
  kind: DnsAAAARecord

Microsoft.Network/dnsZones/CAA:
  kind: DnsCAARecord

Microsoft.Network/dnsZones/CNAME:
  kind: DnsCNAMERecord

Microsoft.Network/dnsZones/MX:
  kind: DnsMXRecord

Microsoft.Network/dnsZones/NS:
  kind: DnsNSRecord

Microsoft.Network/dnsZones/PTR:
  kind: DnsPTRRecord

Microsoft.Network/dnsZones/SOA:
  kind: DnsSOARecord
  alwaysExists: true
  defaultName: '@'

Microsoft.Network/dnsZones/SRV:
  kind: DnsSRVRecord

Microsoft.Network/dnsZones/TXT:
  kind: DnsTXTRecord

Microsoft.Network/firewallPolicies:
  secret: [pacFile]

Microsoft.Network/firewallPolicies/firewallPolicyDrafts:
  secret: [pacFile]

Microsoft.Network/networkInterfaces:
  refs:
    applicationGatewayBackendAddressPools[*].id: true

Microsoft.Network/networkWatchers/flowLogs:
  refs:
    storageId: Microsoft.Storage/storageAccounts

Microsoft.Network/privateDnsZones/A:
  kind: PrivateDnsARecord

Microsoft.Network/privateDnsZones/AAAA:
  kind: PrivateDnsAAAARecord

Microsoft.Network/privateDnsZones/CNAME:
  kind: PrivateDnsCNAMERecord

Microsoft.Network/privateDnsZones/MX:
  kind: PrivateDnsMXRecord

Microsoft.Network/privateDnsZones/PTR:
  kind: PrivateDnsPTRRecord

Microsoft.Network/privateDnsZones/SOA:
  kind: PrivateDnsSOARecord
  alwaysExists: true
  defaultName: '@'

Microsoft.Network/privateDnsZones/SRV:
  kind: PrivateDnsSRVRecord

Microsoft.Network/privateDnsZones/TXT:
  kind: PrivateDnsTXTRecord
