# yaml-language-server: $schema=schema.json

Microsoft.ContainerService/managedClusters:
  refs:
    privateDNSZone: Microsoft.Network/privateDnsZones
    identityProfile[*].resourceId: Microsoft.ManagedIdentity/userAssignedIdentities
  embeddedChildren: [properties.agentPoolProfiles]
  immutable: [properties.dnsPrefix, properties.fqdnSubdomain, properties.nodeResourceGroup]
  connection:
    details:
      endpoint: { path: properties.fqdn }
      kubeconfig: { action: listClusterUserCredential, path: 'kubeconfigs[0].value', base64: true }

Microsoft.ContainerService/snapshots:
  holdsData: false
