# yaml-language-server: $schema=schema.json
KubernetesClusterNodePool:
  kind: containerservice/AgentPool
  parent: kubernetesClusterId
  to: properties
  set: { type: VirtualMachineScaleSets }
  fields:
    <<: &pool
      autoScalingEnabled: { to: enableAutoScaling, default: false, formerly: enableAutoScaling }
      capacityReservationGroupId: capacityReservationGroupID
      fipsEnabled: enableFIPS
      gpuDriver: gpuProfile.driver
      gpuInstance: gpuInstanceProfile
      hostEncryptionEnabled: { to: enableEncryptionAtHost, formerly: enableHostEncryption }
      hostGroupId: hostGroupID
      kubeletConfig:
        to: kubeletConfig
        fields:
          allowedUnsafeSysctls: allowedUnsafeSysctls
          containerLogMaxFiles: containerLogMaxFiles
          containerLogMaxLine: containerLogMaxFiles
          containerLogMaxSizeMb: containerLogMaxSizeMB
          cpuCfsQuotaEnabled: { to: cpuCfsQuota, default: true }
          cpuCfsQuotaPeriod: cpuCfsQuotaPeriod
          cpuManagerPolicy: cpuManagerPolicy
          imageGcHighThreshold: imageGcHighThreshold
          imageGcLowThreshold: imageGcLowThreshold
          podMaxPid: podMaxPids
          topologyManagerPolicy: topologyManagerPolicy
      kubeletDiskType: kubeletDiskType
      linuxOsConfig:
        to: linuxOSConfig
        fields:
          swapFileSizeMb: swapFileSizeMB
          sysctlConfig:
            to: sysctls
            fields:
              fsAioMaxNr: fsAioMaxNr
              fsFileMax: fsFileMax
              fsInotifyMaxUserWatches: fsInotifyMaxUserWatches
              fsNrOpen: fsNrOpen
              kernelThreadsMax: kernelThreadsMax
              netCoreNetdevMaxBacklog: netCoreNetdevMaxBacklog
              netCoreOptmemMax: netCoreOptmemMax
              netCoreRmemDefault: netCoreRmemDefault
              netCoreRmemMax: netCoreRmemMax
              netCoreSomaxconn: netCoreSomaxconn
              netCoreWmemDefault: netCoreWmemDefault
              netCoreWmemMax: netCoreWmemMax
              netIpv4IpLocalPortRangeMax:
                &ports {
                  to: netIpv4IpLocalPortRange,
                  format: '{netIpv4IpLocalPortRangeMin} {netIpv4IpLocalPortRangeMax}',
                }
              netIpv4IpLocalPortRangeMin: *ports
              netIpv4NeighDefaultGcThresh1: netIpv4NeighDefaultGcThresh1
              netIpv4NeighDefaultGcThresh2: netIpv4NeighDefaultGcThresh2
              netIpv4NeighDefaultGcThresh3: netIpv4NeighDefaultGcThresh3
              netIpv4TcpFinTimeout: netIpv4TcpFinTimeout
              netIpv4TcpKeepaliveIntvl: netIpv4TcpkeepaliveIntvl
              netIpv4TcpKeepaliveProbes: netIpv4TcpKeepaliveProbes
              netIpv4TcpKeepaliveTime: netIpv4TcpKeepaliveTime
              netIpv4TcpMaxSynBacklog: netIpv4TcpMaxSynBacklog
              netIpv4TcpMaxTwBuckets: netIpv4TcpMaxTwBuckets
              netIpv4TcpTwReuse: netIpv4TcpTwReuse
              netNetfilterNfConntrackBuckets: netNetfilterNfConntrackBuckets
              netNetfilterNfConntrackMax: netNetfilterNfConntrackMax
              vmMaxMapCount: vmMaxMapCount
              vmSwappiness: vmSwappiness
              vmVfsCachePressure: vmVfsCachePressure
          transparentHugePage: transparentHugePageEnabled
          transparentHugePageDefrag: transparentHugePageDefrag
          transparentHugePageEnabled: transparentHugePageEnabled
      maxCount: { to: maxCount, when: autoScalingEnabled }
      maxPods: maxPods
      minCount:
        - { to: minCount, when: autoScalingEnabled }
        - { to: count, once: true, when: { autoScalingEnabled: true, nodeCount: false } }
      nodeCount:
        - { to: count, unless: autoScalingEnabled }
        - { to: count, once: true, when: autoScalingEnabled }
      nodeLabels: nodeLabels
      nodeNetworkProfile:
        to: networkProfile
        fields:
          allowedHostPorts:
            { to: allowedHostPorts, each: { portEnd: portEnd, portStart: portStart, protocol: protocol } }
          applicationSecurityGroupIds: { to: applicationSecurityGroups, ref: network/ApplicationSecurityGroup }
          nodePublicIpTags: { to: nodePublicIPTags, pairs: [ipTagType, tag] }
      nodePublicIpEnabled: { to: enableNodePublicIP, formerly: enableNodePublicIp }
      nodePublicIpPrefixId: nodePublicIPPrefixID
      orchestratorVersion: orchestratorVersion
      osDiskSizeGb: osDiskSizeGB
      # Azure's own default is Ephemeral, where the size allows it.
      osDiskType: { to: osDiskType, default: Managed }
      osSku: osSKU
      podSubnetId: podSubnetID
      proximityPlacementGroupId: proximityPlacementGroupID
      scaleDownMode: { to: scaleDownMode, default: Delete }
      snapshotId: { to: creationData.sourceResourceId, ref: containerservice/Snapshot }
      tags: tags
      temporaryNameForRotation:
        { warn: 'a pool is never replaced to change it: for such a change, add a pool and remove this one' }
      ultraSsdEnabled: enableUltraSSD
      upgradeSettings:
        to: upgradeSettings
        fields:
          drainTimeoutInMinutes: { to: drainTimeoutInMinutes, rename: { 0: null } }
          maxSurge: maxSurge
          maxUnavailable: maxUnavailable
          nodeSoakDurationInMinutes: nodeSoakDurationInMinutes
          undrainableNodeBehavior: undrainableNodeBehavior
      vmSize: vmSize
      vnetSubnetId: vnetSubnetID
      workloadRuntime: workloadRuntime
      zones: availabilityZones
    evictionPolicy: scaleSetEvictionPolicy
    mode: { to: mode, default: User }
    nodeTaints: nodeTaints
    osType: { to: osType, default: Linux }
    priority: { to: scaleSetPriority, rename: { Regular: null } }
    spotMaxPrice: { to: spotMaxPrice, default: -1, when: { priority: Spot } }
    windowsProfile:
      { fields: { outboundNatEnabled: { to: windowsProfile.disableOutboundNat, as: not, default: true } } }
  status:
    nodeImageVersion: nodeImageVersion

KubernetesCluster:
  kind: containerservice/ManagedCluster
  fields:
    aciConnectorLinux:
      to: .addonProfiles.aciConnectorLinux
      set: { enabled: true }
      fields: { subnetName: { to: config.SubnetName, ref: network/Subnet, yields: name } }
    aiToolchainOperatorEnabled: { to: .aiToolchainOperatorProfile.enabled, rename: &on { false: null } }
    apiServerAccessProfile:
      to: .apiServerAccessProfile
      fields:
        authorizedIpRanges: authorizedIPRanges
        subnetId: subnetId
        virtualNetworkIntegrationEnabled: { to: enableVnetIntegration, formerly: vnetIntegrationEnabled }
    apiServerAuthorizedIpRanges: .apiServerAccessProfile.authorizedIPRanges # azurerm 3
    autoScalerProfile:
      to: .autoScalerProfile
      fields:
        balanceSimilarNodeGroups: { to: balance-similar-node-groups, default: false }
        daemonsetEvictionForEmptyNodesEnabled: { to: daemonset-eviction-for-empty-nodes, default: false }
        daemonsetEvictionForOccupiedNodesEnabled: { to: daemonset-eviction-for-occupied-nodes, default: true }
        emptyBulkDeleteMax: max-empty-bulk-delete
        expander: { to: expander, default: random }
        ignoreDaemonsetsUtilizationEnabled: { to: ignore-daemonsets-utilization, default: false }
        maxGracefulTerminationSec: max-graceful-termination-sec
        maxNodeProvisioningTime: { to: max-node-provision-time, default: 15m }
        maxUnreadyNodes: { to: ok-total-unready-count, default: 3 }
        maxUnreadyPercentage: { to: max-total-unready-percentage, default: 45 }
        newPodScaleUpDelay: new-pod-scale-up-delay
        scaleDownDelayAfterAdd: scale-down-delay-after-add
        scaleDownDelayAfterDelete: scale-down-delay-after-delete
        scaleDownDelayAfterFailure: scale-down-delay-after-failure
        scaleDownUnneeded: scale-down-unneeded-time
        scaleDownUnready: scale-down-unready-time
        scaleDownUtilizationThreshold: scale-down-utilization-threshold
        scanInterval: scan-interval
        skipNodesWithLocalStorage: { to: skip-nodes-with-local-storage, default: false }
        skipNodesWithSystemPods: { to: skip-nodes-with-system-pods, default: true }
    automaticUpgradeChannel:
      { to: .autoUpgradeProfile.upgradeChannel, initial: none, formerly: automaticChannelUpgrade }
    azureActiveDirectoryRoleBasedAccessControl:
      to: .aadProfile
      set: { managed: true }
      fields:
        adminGroupObjectIds: adminGroupObjectIDs
        azureRbacEnabled: enableAzureRBAC
        managed: managed # azurerm 3
        tenantId: tenantID
    azurePolicyEnabled:
      - .addonProfiles.azurepolicy.enabled
      - { when: azurePolicyEnabled, set: { .addonProfiles.azurepolicy.config.version: v2 } }
    bootstrapProfile:
      to: .bootstrapProfile
      fields: { artifactSource: { to: artifactSource, default: Direct }, containerRegistryId: containerRegistryId }
    confidentialComputing:
      to: .addonProfiles.ACCSGXDevicePlugin
      set: { enabled: true }
      fields: { sgxQuoteHelperEnabled: config.ACCSGXQuoteHelperEnabled }
    costAnalysisEnabled: .metricsProfile.costAnalysis.enabled
    customCaTrustCertificatesBase64: .securityProfile.customCATrustCertificates
    defaultNodePool:
      to: .agentPoolProfiles
      set: { mode: System, osType: Linux }
      each:
        <<: *pool
        name: name
        onlyCriticalAddonsEnabled:
          { to: nodeTaints, values: { true: 'CriticalAddonsOnly=true:NoSchedule', false: null } }
        type: { to: type, default: VirtualMachineScaleSets }
    diskEncryptionSetId: .diskEncryptionSetID
    dnsPrefix: .dnsPrefix
    dnsPrefixPrivateCluster: .fqdnSubdomain
    edgeZone: { to: extendedLocation.name, set: { extendedLocation.type: EdgeZone } }
    httpApplicationRoutingEnabled: { to: .addonProfiles.httpApplicationRouting.enabled, rename: *on }
    httpProxyConfig:
      to: .httpProxyConfig
      fields: { httpProxy: httpProxy, httpsProxy: httpsProxy, noProxy: noProxy, trustedCa: trustedCa }
    identity: { to: identity, fields: { type: type, identityIds: userAssignedIdentities } }
    imageCleanerEnabled: .securityProfile.imageCleaner.enabled
    imageCleanerIntervalHours: .securityProfile.imageCleaner.intervalHours
    ingressApplicationGateway:
      to: .addonProfiles.ingressApplicationGateway
      set: { enabled: true }
      fields:
        gatewayId: { to: config.applicationGatewayId, ref: network/ApplicationGateway }
        gatewayName: config.applicationGatewayName
        subnetCidr: config.subnetCIDR
        subnetId: { to: config.subnetId, ref: network/Subnet }
    keyManagementService:
      to: .securityProfile.azureKeyVaultKms
      set: { enabled: true }
      fields:
        keyVaultKeyId: { to: keyId, ref: keyvault/Key, yields: .keyUriWithVersion }
        keyVaultNetworkAccess:
          - { to: keyVaultNetworkAccess, default: Public }
          - when: { keyVaultNetworkAccess: Private }
            warn: "to create the cluster anew, Azure also needs the vault's ID: add azureKeyVaultKms.keyVaultResourceId"
    keyVaultSecretsProvider:
      to: .addonProfiles.azureKeyvaultSecretsProvider
      set: { enabled: true }
      fields:
        secretRotationEnabled: { to: config.enableSecretRotation, default: false }
        secretRotationInterval: { to: config.rotationPollInterval, default: 2m }
    kubeletIdentity:
      to: .identityProfile.kubeletidentity
      fields:
        clientId: { to: clientId, ref: managedidentity/UserAssignedIdentity, yields: .clientId }
        objectId: { to: objectId, ref: managedidentity/UserAssignedIdentity, yields: .principalId }
        userAssignedIdentityId: resourceId
    kubernetesVersion: .kubernetesVersion
    linuxProfile:
      to: .linuxProfile
      fields:
        adminUsername: adminUsername
        sshKey: { to: ssh.publicKeys, each: { keyData: keyData } }
    localAccountDisabled: .disableLocalAccounts
    location: location
    maintenanceWindow:
      object: containerservice/MaintenanceConfiguration
      name: default
      fields:
        allowed: { to: .timeInWeek, each: { day: day, hours: hourSlots } }
        notAllowed: { to: .notAllowedTime, each: { end: end, start: start } }
    maintenanceWindowAutoUpgrade: &window
      object: containerservice/MaintenanceConfiguration
      name: aksManagedAutoUpgradeSchedule
      to: .maintenanceWindow
      fields:
        dayOfMonth: { to: schedule.absoluteMonthly.dayOfMonth, when: { frequency: AbsoluteMonthly } }
        dayOfWeek:
          - { to: schedule.weekly.dayOfWeek, when: { frequency: Weekly } }
          - { to: schedule.relativeMonthly.dayOfWeek, when: { frequency: RelativeMonthly } }
        duration: durationHours
        frequency: { ignore: it chooses the schedule }
        interval:
          - { to: schedule.daily.intervalDays, when: { frequency: Daily } }
          - { to: schedule.weekly.intervalWeeks, when: { frequency: Weekly } }
          - { to: schedule.absoluteMonthly.intervalMonths, when: { frequency: AbsoluteMonthly } }
          - { to: schedule.relativeMonthly.intervalMonths, when: { frequency: RelativeMonthly } }
        notAllowed:
          to: notAllowedDates
          each:
            end: { to: end, match: &date '^\d{4}-\d\d-\d\d', format: '{0}' }
            start: { to: start, match: *date, format: '{0}' }
        startDate: { to: startDate, match: *date, format: '{0}' }
        startTime: startTime
        utcOffset: utcOffset
        weekIndex: { to: schedule.relativeMonthly.weekIndex, when: { frequency: RelativeMonthly } }
    maintenanceWindowNodeOs: { <<: *window, name: aksManagedNodeOSUpgradeSchedule }
    microsoftDefender:
      to: .securityProfile.defender
      set: { securityMonitoring.enabled: true }
      fields: { logAnalyticsWorkspaceId: logAnalyticsWorkspaceResourceId }
    monitorMetrics:
      to: .azureMonitorProfile.metrics
      set: { enabled: true }
      fields:
        annotationsAllowed: kubeStateMetrics.metricAnnotationsAllowList
        labelsAllowed: kubeStateMetrics.metricLabelsAllowlist
    networkProfile:
      to: .networkProfile
      fields:
        advancedNetworking:
          to: advancedNetworking
          set: { enabled: true }
          fields:
            observabilityEnabled: { to: observability.enabled, default: false }
            securityEnabled: { to: security.enabled, default: false }
        dnsServiceIp: dnsServiceIP
        ipVersions: ipFamilies
        loadBalancerProfile:
          to: loadBalancerProfile
          fields:
            backendPoolType: { to: backendPoolType, default: NodeIPConfiguration }
            idleTimeoutInMinutes: { to: idleTimeoutInMinutes, default: 30 }
            managedOutboundIpCount: { to: managedOutboundIPs.count, rename: { 0: null } }
            managedOutboundIpv6Count: { to: managedOutboundIPs.countIPv6, rename: { 0: null } }
            outboundIpAddressIds: outboundIPs.publicIPs[*].id
            outboundIpPrefixIds: outboundIPPrefixes.publicIPPrefixes[*].id
            outboundPortsAllocated: allocatedOutboundPorts
        loadBalancerSku: { to: loadBalancerSku, default: standard }
        natGatewayProfile:
          to: natGatewayProfile
          fields:
            idleTimeoutInMinutes: { to: idleTimeoutInMinutes, default: 4 }
            managedOutboundIpCount: managedOutboundIPProfile.count
        networkDataPlane: { to: networkDataplane, default: azure, formerly: ebpfDataPlane }
        networkMode: networkMode
        networkPlugin: networkPlugin
        networkPluginMode: networkPluginMode
        networkPolicy: networkPolicy
        outboundType: { to: outboundType, default: loadBalancer }
        podCidr: podCidr
        podCidrs: podCidrs
        serviceCidr: serviceCidr
        serviceCidrs: serviceCidrs
    nodeOsUpgradeChannel:
      { to: .autoUpgradeProfile.nodeOSUpgradeChannel, default: NodeImage, formerly: nodeOsChannelUpgrade }
    nodeProvisioningProfile:
      to: .nodeProvisioningProfile
      fields:
        defaultNodePools: { to: defaultNodePools, default: Auto }
        mode: { to: mode, default: Manual }
    nodeResourceGroup: .nodeResourceGroup
    oidcIssuerEnabled: .oidcIssuerProfile.enabled
    omsAgent:
      to: .addonProfiles.omsagent
      set: { enabled: true }
      fields:
        logAnalyticsWorkspaceId: { to: config.logAnalyticsWorkspaceResourceID, ref: operationalinsights/Workspace }
        msiAuthForMonitoringEnabled: config.useAADAuth
    openServiceMeshEnabled: { to: .addonProfiles.openServiceMesh.enabled, rename: *on }
    privateClusterEnabled: .apiServerAccessProfile.enablePrivateCluster
    # Azure's own default is true.
    privateClusterPublicFqdnEnabled:
      { to: .apiServerAccessProfile.enablePrivateClusterPublicFQDN, default: false, when: privateClusterEnabled }
    privateDnsZoneId: { to: .apiServerAccessProfile.privateDNSZone, rename: { System: system, None: none } }
    roleBasedAccessControlEnabled: { to: .enableRBAC, default: true }
    runCommandEnabled: { to: .apiServerAccessProfile.disableRunCommand, as: not }
    serviceMeshProfile:
      to: .serviceMeshProfile
      fields:
        certificateAuthority:
          to: istio.certificateAuthority.plugin
          fields:
            certChainObjectName: certChainObjectName
            certObjectName: certObjectName
            keyObjectName: keyObjectName
            keyVaultId: keyVaultId
            rootCertObjectName: rootCertObjectName
        externalIngressGatewayEnabled: istio.components.ingressGateways[mode=External].enabled
        internalIngressGatewayEnabled: istio.components.ingressGateways[mode=Internal].enabled
        mode: mode
        revisions: istio.revisions
    servicePrincipal: { to: .servicePrincipalProfile, fields: { clientId: clientId, clientSecret: secret } }
    skuTier: { to: sku.tier, default: Free, set: { sku.name: Base } }
    storageProfile:
      to: .storageProfile
      fields:
        blobDriverEnabled: { to: blobCSIDriver.enabled, default: false }
        diskDriverEnabled: { to: diskCSIDriver.enabled, default: true }
        fileDriverEnabled: { to: fileCSIDriver.enabled, default: true }
        snapshotControllerEnabled: { to: snapshotController.enabled, default: true }
    supportPlan: { to: .supportPlan, default: KubernetesOfficial }
    tags: tags
    upgradeOverride:
      to: .upgradeSettings.overrideSettings
      fields: { effectiveUntil: until, forceUpgradeEnabled: forceUpgrade }
    webAppRouting:
      to: .ingressProfile.webAppRouting
      set: { enabled: true }
      fields:
        defaultNginxController: { to: nginx.defaultIngressControllerType, default: AnnotationControlled }
        dnsZoneIds: { to: dnsZoneResourceIds, ref: network/DnsZone, formerly: dnsZoneId }
    windowsProfile:
      to: .windowsProfile
      fields:
        adminPassword: adminPassword
        adminUsername: adminUsername
        gmsa: { to: gmsaProfile, set: { enabled: true }, fields: { dnsServer: dnsServer, rootDomain: rootDomainName } }
        license: licenseType
    workloadAutoscalerProfile:
      to: .workloadAutoScalerProfile
      fields: { kedaEnabled: keda.enabled, verticalPodAutoscalerEnabled: verticalPodAutoscaler.enabled }
    workloadIdentityEnabled: .securityProfile.workloadIdentity.enabled
  status:
    currentKubernetesVersion: .currentKubernetesVersion
    fqdn: .fqdn
    identity: { to: identity, fields: { principalId: principalId, tenantId: tenantId } }
    ingressApplicationGateway:
      to: .addonProfiles.ingressApplicationGateway
      fields:
        effectiveGatewayId: config.effectiveApplicationGatewayId
        ingressApplicationGatewayIdentity: &identity
          to: identity
          fields: { clientId: clientId, objectId: objectId, userAssignedIdentityId: resourceId }
    keyVaultSecretsProvider: { to: .addonProfiles.azureKeyvaultSecretsProvider, fields: { secretIdentity: *identity } }
    oidcIssuerUrl: .oidcIssuerProfile.issuerURL
    omsAgent: { to: .addonProfiles.omsagent, fields: { omsAgentIdentity: *identity } }
    portalFqdn: .azurePortalFQDN
    privateFqdn: .privateFQDN
    webAppRouting: { to: .ingressProfile.webAppRouting, fields: { webAppRoutingIdentity: *identity } }

KubernetesClusterExtension:
  kind: kubernetesconfiguration/Extension
  parent: clusterId
  parentKind: containerservice/ManagedCluster
  set: { .autoUpgradeMinorVersion: true }
  fields:
    configurationProtectedSettings: .configurationProtectedSettings
    configurationSettings: .configurationSettings
    extensionType: .extensionType
    plan:
      to: plan
      fields: { name: name, product: product, promotionCode: promotionCode, publisher: publisher, version: version }
    releaseNamespace: .scope.cluster.releaseNamespace
    releaseTrain: .releaseTrain
    targetNamespace: .scope.namespace.targetNamespace
    version: { to: .version, set: { .autoUpgradeMinorVersion: false } }
  status:
    aksAssignedIdentity:
      { to: .aksAssignedIdentity, fields: { principalId: principalId, tenantId: tenantId, type: type } }
    currentVersion: .currentVersion
