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
    - properties.enableRBAC
    - properties.networkProfile.serviceCidr
    - properties.networkProfile.dnsServiceIP
    - properties.diskEncryptionSetID
    - properties.linuxProfile.adminUsername
    - properties.windowsProfile.adminUsername
    - properties.agentPoolProfiles[*].osType
    - properties.agentPoolProfiles[*].osDiskType
    - properties.agentPoolProfiles[*].vnetSubnetID
    - properties.agentPoolProfiles[*].gpuInstanceProfile
    - properties.agentPoolProfiles[*].hostGroupID
  connection:
    details:
      endpoint: { path: properties.fqdn }
      kubeconfig: { action: listClusterUserCredential, path: 'kubeconfigs[0].value', base64: true }
  upjetConnection:
    - keys:
        kubeconfig: &whole { action: listClusterUserCredential, path: &kubeconfig 'kubeconfigs[0].value', base64: true }
        attribute.kube_config_raw: *whole
        attribute.kube_config.0.host:
          { action: listClusterUserCredential, path: *kubeconfig, base64: true, pick: &host '\bserver: "?([^\s",}]+)' }
        attribute.kube_config.0.username:
          {
            action: listClusterUserCredential,
            path: *kubeconfig,
            base64: true,
            pick: &username '\busers:[\s\S]*?\bname: "?([^\s",}]+)',
          }
        attribute.kube_config.0.password:
          {
            action: listClusterUserCredential,
            path: *kubeconfig,
            base64: true,
            pick: &password '\btoken: "?([^\s",}]+)',
          }
        attribute.kube_config.0.client_certificate:
          {
            action: listClusterUserCredential,
            path: *kubeconfig,
            base64: true,
            pick: &client-certificate 'client-certificate-data: (\S+)',
          }
        attribute.kube_config.0.client_key:
          {
            action: listClusterUserCredential,
            path: *kubeconfig,
            base64: true,
            pick: &client-key 'client-key-data: (\S+)',
          }
        attribute.kube_config.0.cluster_ca_certificate:
          {
            action: listClusterUserCredential,
            path: *kubeconfig,
            base64: true,
            pick: &cluster-ca-certificate 'certificate-authority-data: (\S+)',
          }
        kubeconfig.clustercacertificate:
          {
            action: listClusterUserCredential,
            path: *kubeconfig,
            base64: true,
            pick: *cluster-ca-certificate,
            pickedBase64: true,
          }
        kubeconfig.clientcertificate:
          {
            action: listClusterUserCredential,
            path: *kubeconfig,
            base64: true,
            pick: *client-certificate,
            pickedBase64: true,
          }
        kubeconfig.clientkey:
          { action: listClusterUserCredential, path: *kubeconfig, base64: true, pick: *client-key, pickedBase64: true }
    - keys:
        attribute.kube_admin_config_raw: { action: listClusterAdminCredential, path: *kubeconfig, base64: true }
        attribute.kube_admin_config.0.host:
          { action: listClusterAdminCredential, path: *kubeconfig, base64: true, pick: *host }
        attribute.kube_admin_config.0.username:
          { action: listClusterAdminCredential, path: *kubeconfig, base64: true, pick: *username }
        attribute.kube_admin_config.0.password:
          { action: listClusterAdminCredential, path: *kubeconfig, base64: true, pick: *password }
        attribute.kube_admin_config.0.client_certificate:
          { action: listClusterAdminCredential, path: *kubeconfig, base64: true, pick: *client-certificate }
        attribute.kube_admin_config.0.client_key:
          { action: listClusterAdminCredential, path: *kubeconfig, base64: true, pick: *client-key }
        attribute.kube_admin_config.0.cluster_ca_certificate:
          { action: listClusterAdminCredential, path: *kubeconfig, base64: true, pick: *cluster-ca-certificate }
      off:
        - { path: properties.aadProfile, when: [null] }
        - { path: properties.disableLocalAccounts, when: [true] }
  moving:
    - properties.agentPoolProfiles[*].orchestratorVersion
    - properties.agentPoolProfiles[*].nodeImageVersion
    - properties.agentPoolProfiles[*].powerState
    - paths: ['properties.agentPoolProfiles[*].count']
      when: { path: 'properties.agentPoolProfiles[*].enableAutoScaling', is: [true] }
    - paths: [properties.kubernetesVersion, 'properties.agentPoolProfiles[*].orchestratorVersion']
      when: { path: properties.autoUpgradeProfile.upgradeChannel, is: [patch, stable, rapid] }
  asoOutputs:
    oidcIssuerProfile: { path: properties.oidcIssuerProfile.issuerURL }
    userCredentials:
      builtIn: kubeconfig
  parts:
    - { path: properties.agentPoolProfiles, write: { method: PUT, at: 'agentPools/{name}' } }
  readiness: { path: properties.powerState.code, usable: [Running], advice: start it with `az aks start` }
  oneWay: [properties.oidcIssuerProfile.enabled]
  # Only a Spot pool shows these.
  unshown:
    - properties.agentPoolProfiles[*].scaleSetPriority
    - properties.agentPoolProfiles[*].scaleSetEvictionPolicy
    - properties.agentPoolProfiles[*].spotMaxPrice
  derived:
    properties.networkProfile.outboundType:
      [properties.networkProfile.loadBalancerProfile, properties.networkProfile.natGatewayProfile]
    properties.agentPoolProfiles[*].enableAutoScaling:
      ['properties.agentPoolProfiles[*].minCount', 'properties.agentPoolProfiles[*].maxCount']
  exclusive:
    - - properties.networkProfile.loadBalancerProfile.managedOutboundIPs
      - properties.networkProfile.loadBalancerProfile.outboundIPs
      - properties.networkProfile.loadBalancerProfile.outboundIPPrefixes
  notSentBack:
    - properties.agentPoolProfiles[*].nodeImageVersion
    - properties.agentPoolProfiles[*].virtualMachineNodesStatus
    # A subscription that has Defender off can refuse even a profile that is off.
    - paths: [properties.securityProfile.defender]
      when: { path: properties.securityProfile.defender.securityMonitoring.enabled, is: [false] }
  clearedBy:
    tags: {}
    properties.agentPoolProfiles[*].nodeLabels: {}
    properties.agentPoolProfiles[*].tags: {}
    properties.autoUpgradeProfile.upgradeChannel: none
    properties.securityProfile.imageCleaner.enabled: false
    properties.securityProfile.workloadIdentity.enabled: false
    properties.workloadAutoScalerProfile.keda.enabled: false
  errors:
    - code: NotAllAgentPoolOrchestratorVersionSpecifiedAndUnchanged
      class: terminal
      advice: Under an upgrade channel the control plane cannot be upgraded without its pools. Run `az aks upgrade`, or set upgradeChannel to none first
  chosenByAzure:
    {
      properties.kubernetesVersion: '',
      'properties.agentPoolProfiles[*].orchestratorVersion': '',
      'properties.agentPoolProfiles[*].osDiskSizeGB': 0,
    }
  unshownDefaults: { properties.networkProfile.loadBalancerProfile.managedOutboundIPs.countIPv6: 0 }
  source:
    - https://github.com/pulumi/pulumi-azure-native/blob/1b7112af33c62b247daed1028686bf279f4d5e69/provider/pkg/gen/replacement.go
    - '@azure/arm-containerservice 25.5.0'
    - recorded traffic of Azure/azure-cli-extensions
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/002d7691f7cd51d9b398f82ed58a10e37fe7f2b2/internal/services/containers/kubernetes_cluster_resource.go
    - https://github.com/MicrosoftDocs/azure-docs/blob/042e00c083a0a8aaa7a787409a85160e9f4d65e2/articles/aks/auto-upgrade-cluster.md
    - https://github.com/MicrosoftDocs/azure-docs/issues/83563
    - https://github.com/Azure/azure-service-operator/issues/3522

Microsoft.ContainerService/managedClusters/agentPools:
  names: { maxLength: 12, hyphens: false }
  immutable:
    - properties.osType
    - properties.osDiskType
    - properties.vnetSubnetID
    - properties.gpuInstanceProfile
    - properties.hostGroupID
    - properties.scaleSetPriority
  moving:
    # The upgrade channel is the cluster's, which a pool does not show, and no write can take an upgrade back.
    - { paths: [properties.orchestratorVersion], when: { path: properties.orchestratorVersion, isNot: [null] } }
    - properties.nodeImageVersion
    - properties.powerState
    - { paths: [properties.count], when: { path: properties.enableAutoScaling, is: [true] } }
  # Only a Spot pool shows these.
  unshown: [properties.scaleSetPriority, properties.scaleSetEvictionPolicy, properties.spotMaxPrice]
  derived:
    properties.enableAutoScaling: [properties.minCount, properties.maxCount]
  # The image follows the version and the OS. Writing one asks for a rollback to it.
  notSentBack: [properties.nodeImageVersion, properties.virtualMachineNodesStatus]
  clearedBy: { properties.nodeLabels: {}, properties.tags: {} }
  chosenByAzure: { properties.orchestratorVersion: '', properties.osDiskSizeGB: 0 }
  source:
    - https://github.com/pulumi/pulumi-azure-native/blob/1b7112af33c62b247daed1028686bf279f4d5e69/provider/pkg/gen/replacement.go
    - '@azure/arm-containerservice 25.5.0'
    - recorded traffic of Azure/azure-cli-extensions
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/01b262ec2cb196ee0174bd6f133b572534dd2ec8/internal/services/containers/kubernetes_cluster_node_pool_resource.go
    - https://github.com/Azure/azure-service-operator/issues/3522
    - https://github.com/Azure/azure-rest-api-specs/pull/43524

Microsoft.ContainerService/managedClusters/maintenanceConfigurations:
  # Azure fills in the day of the create, and refuses that date once it has passed.
  notSentBack: [properties.maintenanceWindow.startDate]
  exclusive:
    - - properties.maintenanceWindow.schedule.daily
      - properties.maintenanceWindow.schedule.weekly
      - properties.maintenanceWindow.schedule.absoluteMonthly
      - properties.maintenanceWindow.schedule.relativeMonthly
  source:
    - '@azure/arm-containerservice 25.5.0'
    - https://github.com/hashicorp/terraform-provider-azurerm/issues/22762

Microsoft.ContainerService/managedClusters/trustedAccessRoleBindings:
  names: { maxLength: 24 }
  source:
    - https://github.com/Azure/bicep-types-az/tree/1f896de2db966ad91e8f7d7d981e11d32e4f5d8d/generated/containerservice_1

Microsoft.ContainerService/snapshots:
  holdsData: false
