# yaml-language-server: $schema=schema.json

Microsoft.ContainerService/managedClusters:
  refs:
    privateDNSZone: Microsoft.Network/privateDnsZones
    identityProfile[*].resourceId: Microsoft.ManagedIdentity/userAssignedIdentities
  embeddedChildren: [properties.agentPoolProfiles]
  immutable:
    - properties.dnsPrefix
    - properties.fqdnSubdomain
    - properties.nodeResourceGroup
    - properties.networkProfile.serviceCidr
    - properties.networkProfile.dnsServiceIP
    - properties.diskEncryptionSetID
    - properties.linuxProfile.adminUsername
    - properties.windowsProfile.adminUsername
    - properties.agentPoolProfiles[*].osType
    - properties.agentPoolProfiles[*].vnetSubnetID
    - properties.agentPoolProfiles[*].gpuInstanceProfile
    - properties.agentPoolProfiles[*].hostGroupID
  connection:
    details:
      endpoint: { path: properties.fqdn }
      kubeconfig: { action: listClusterUserCredential, path: 'kubeconfigs[0].value', base64: true }
  moving:
    - properties.agentPoolProfiles[*].orchestratorVersion
    - properties.agentPoolProfiles[*].nodeImageVersion
    - properties.agentPoolProfiles[*].powerState
  asoOutputs:
    oidcIssuerProfile: { path: properties.oidcIssuerProfile.issuerURL }
    userCredentials:
      builtIn: kubeconfig
  parts:
    - { path: properties.agentPoolProfiles, write: { method: PUT, at: 'agentPools/{name}' } }
  source:
    - https://github.com/pulumi/pulumi-azure-native/blob/1b7112af33c62b247daed1028686bf279f4d5e69/provider/pkg/gen/replacement.go

Microsoft.ContainerService/managedClusters/agentPools:
  names: { maxLength: 12, hyphens: false }
  immutable:
    - properties.osType
    - properties.vnetSubnetID
    - properties.gpuInstanceProfile
    - properties.hostGroupID
    - properties.scaleSetPriority
  moving: [properties.orchestratorVersion, properties.nodeImageVersion, properties.powerState]
  source:
    - https://github.com/pulumi/pulumi-azure-native/blob/1b7112af33c62b247daed1028686bf279f4d5e69/provider/pkg/gen/replacement.go

Microsoft.ContainerService/managedClusters/trustedAccessRoleBindings:
  names: { maxLength: 24 }

Microsoft.ContainerService/snapshots:
  holdsData: false
