# yaml-language-server: $schema=schema.json
LinuxVirtualMachine:
  kind: compute/VirtualMachine
  set: { .storageProfile.osDisk.osType: Linux, .storageProfile.osDisk.createOption: FromImage }
  fields:
    <<: &machine
      additionalCapabilities:
        to: .additionalCapabilities
        fields: { hibernationEnabled: hibernationEnabled, ultraSsdEnabled: ultraSSDEnabled }
      adminPassword: .osProfile.adminPassword
      adminUsername:
        - .osProfile.adminUsername
        - { unless: computerName, set: { .osProfile.computerName: '{$name}' } }
      allowExtensionOperations: .osProfile.allowExtensionOperations
      availabilitySetId: .availabilitySet.id
      bootDiagnostics:
        to: .diagnosticsProfile.bootDiagnostics
        set: { enabled: true }
        fields: &diagnostics
          storageAccountUri: { to: storageUri, ref: storage/StorageAccount, yields: .primaryEndpoints.blob }
      capacityReservationGroupId: .capacityReservation.capacityReservationGroup.id
      computerName: .osProfile.computerName
      customData: .osProfile.customData
      dedicatedHostGroupId: .hostGroup.id
      dedicatedHostId: .host.id
      diskControllerType: .storageProfile.diskControllerType
      edgeZone: &edgeZone { to: extendedLocation.name, set: { extendedLocation.type: EdgeZone } }
      encryptionAtHostEnabled: { to: .securityProfile.encryptionAtHost, rename: &on { false: null } }
      evictionPolicy: .evictionPolicy
      extensionsTimeBudget: { to: .extensionsTimeBudget, default: PT1H30M }
      galleryApplication:
        to: .applicationProfile.galleryApplications
        each:
          <<: &application
            configurationBlobUri: configurationReference
            order: order
            tag: tags
            versionId: packageReferenceId
          automaticUpgradeEnabled: enableAutomaticUpgrade
          treatFailureAsDeploymentFailureEnabled: treatFailureAsDeploymentFailure
      identity: &identity { to: identity, fields: { type: type, identityIds: userAssignedIdentities } }
      licenseType: .licenseType
      location: location
      maxBidPrice: { to: .billingProfile.maxPrice, rename: { -1: null } }
      networkInterfaceIds:
        to: .networkProfile.networkInterfaces[*].id
        set: { '.networkProfile.networkInterfaces[0].properties.primary': true }
      osDisk:
        to: .storageProfile.osDisk
        fields:
          <<: &osDisk
            caching: caching
            diffDiskSettings:
              to: diffDiskSettings
              fields: { option: option, placement: { to: placement, default: CacheDisk } }
            diskEncryptionSetId: managedDisk.diskEncryptionSet.id
            diskSizeGb: diskSizeGB
            secureVmDiskEncryptionSetId: managedDisk.securityProfile.diskEncryptionSet.id
            storageAccountType: managedDisk.storageAccountType
            writeAcceleratorEnabled: writeAcceleratorEnabled
          name: name
          securityEncryptionType:
            to: managedDisk.securityProfile.securityEncryptionType
            set: { /.securityProfile.securityType: ConfidentialVM }
      osImageNotification:
        to: .scheduledEventsProfile.osImageNotificationProfile
        set: { enable: true }
        fields: { timeout: { to: notBeforeTimeout, default: PT15M } }
      osManagedDiskId:
        { to: .storageProfile.osDisk.managedDisk.id, set: { .storageProfile.osDisk.createOption: Attach } }
      plan: &plan { to: plan, fields: { name: name, product: product, publisher: publisher } }
      platformFaultDomain: { to: .platformFaultDomain, rename: { -1: null } }
      priority: { to: .priority, default: Regular }
      proximityPlacementGroupId: .proximityPlacementGroup.id
      secureBootEnabled:
        - { to: .securityProfile.uefiSettings.secureBootEnabled, rename: *on }
        - {
            when: secureBootEnabled,
            unless: osDisk.securityEncryptionType,
            set: &trusted { .securityProfile.securityType: TrustedLaunch },
          }
      size: .hardwareProfile.vmSize
      sourceImageId:
        - { to: .storageProfile.imageReference.id, unless: { sourceImageId: '/^.([cC]ommunity|[sS]hared)Galleries/' } }
        - {
            to: .storageProfile.imageReference.communityGalleryImageId,
            when: { sourceImageId: '/^.[cC]ommunityGalleries/' },
          }
        - { to: .storageProfile.imageReference.sharedGalleryImageId, when: { sourceImageId: '/^.[sS]haredGalleries/' } }
      sourceImageReference:
        to: .storageProfile.imageReference
        fields: &image { offer: offer, publisher: publisher, sku: sku, version: version }
      tags: tags
      terminationNotification:
        to: .scheduledEventsProfile.terminateNotificationProfile
        fields: &termination { enabled: enable, timeout: { to: notBeforeTimeout, default: PT5M } }
      userData: .userData
      virtualMachineScaleSetId: .virtualMachineScaleSet.id
      vtpmEnabled:
        - { to: .securityProfile.uefiSettings.vTpmEnabled, rename: *on }
        - { when: vtpmEnabled, unless: osDisk.securityEncryptionType, set: *trusted }
      zone: zones
    adminSshKey:
      to: .osProfile.linuxConfiguration.ssh.publicKeys
      each: &sshKey
        publicKey: keyData
        username: { to: path, format: '/home/{}/.ssh/authorized_keys' }
    bypassPlatformSafetyChecksOnUserScheduleEnabled:
      to: .osProfile.linuxConfiguration.patchSettings.automaticByPlatformSettings.bypassPlatformSafetyChecksOnUserSchedule
      rename: *on
    disablePasswordAuthentication:
      { to: .osProfile.linuxConfiguration.disablePasswordAuthentication, default: true, unless: osManagedDiskId }
    patchAssessmentMode: .osProfile.linuxConfiguration.patchSettings.assessmentMode
    patchMode: .osProfile.linuxConfiguration.patchSettings.patchMode
    provisionVmAgent: { to: .osProfile.linuxConfiguration.provisionVMAgent, default: true, unless: osManagedDiskId }
    rebootSetting: .osProfile.linuxConfiguration.patchSettings.automaticByPlatformSettings.rebootSetting
    secret:
      to: .osProfile.secrets
      each: &secret
        certificate: { to: vaultCertificates, each: { url: certificateUrl } }
        keyVaultId: sourceVault.id
    vmAgentPlatformUpdatesEnabled: .osProfile.linuxConfiguration.enableVMAgentPlatformUpdates
  status: &status
    identity: &principal { to: identity, fields: { principalId: principalId, tenantId: tenantId } }
    virtualMachineId: .vmId

WindowsVirtualMachine:
  kind: compute/VirtualMachine
  set: { .storageProfile.osDisk.osType: Windows, .storageProfile.osDisk.createOption: FromImage }
  fields:
    <<: *machine
    additionalUnattendContent:
      to: .osProfile.windowsConfiguration.additionalUnattendContent
      set: { componentName: Microsoft-Windows-Shell-Setup, passName: OobeSystem }
      each: { content: content, setting: settingName }
    automaticUpdatesEnabled:
      { to: .osProfile.windowsConfiguration.enableAutomaticUpdates, default: true, unless: osManagedDiskId }
    bypassPlatformSafetyChecksOnUserScheduleEnabled:
      to: .osProfile.windowsConfiguration.patchSettings.automaticByPlatformSettings.bypassPlatformSafetyChecksOnUserSchedule
      rename: *on
    enableAutomaticUpdates: .osProfile.windowsConfiguration.enableAutomaticUpdates
    hotpatchingEnabled: .osProfile.windowsConfiguration.patchSettings.enableHotpatching
    patchAssessmentMode: .osProfile.windowsConfiguration.patchSettings.assessmentMode
    patchMode: .osProfile.windowsConfiguration.patchSettings.patchMode
    provisionVmAgent: { to: .osProfile.windowsConfiguration.provisionVMAgent, default: true, unless: osManagedDiskId }
    rebootSetting: .osProfile.windowsConfiguration.patchSettings.automaticByPlatformSettings.rebootSetting
    secret:
      to: .osProfile.secrets
      each:
        certificate: { to: vaultCertificates, each: { store: certificateStore, url: certificateUrl } }
        keyVaultId: sourceVault.id
    timezone: .osProfile.windowsConfiguration.timeZone
    vmAgentPlatformUpdatesEnabled: { ignore: Azure only reports it }
    winrmListener:
      to: .osProfile.windowsConfiguration.winRM.listeners
      each: { certificateUrl: certificateUrl, protocol: protocol }
  status: *status

VirtualMachineDataDiskAttachment:
  kind: compute/VirtualMachine
  partOf: virtualMachineId
  to: .storageProfile.dataDisks
  warn: "the machine's list of disks is now whole, and one that it lacks is detached: give all attachments in one run"
  fields:
    caching: caching
    createOption: { to: createOption, default: Attach }
    lun: lun
    managedDiskId: managedDisk.id
    writeAcceleratorEnabled: writeAcceleratorEnabled

LinuxVirtualMachineScaleSet:
  kind: compute/VirtualMachineScaleSet
  to: .virtualMachineProfile
  set:
    /sku.tier: Standard
    /.orchestrationMode: Uniform
    osProfile.computerNamePrefix: '{$name}'
    storageProfile.osDisk.createOption: FromImage
    storageProfile.osDisk.osType: Linux
  fields:
    additionalCapabilities: { to: /.additionalCapabilities, fields: { ultraSsdEnabled: ultraSSDEnabled } }
    adminPassword: osProfile.adminPassword
    adminSshKey: { to: osProfile.linuxConfiguration.ssh.publicKeys, each: *sshKey }
    adminUsername: osProfile.adminUsername
    automaticInstanceRepair:
      to: /.automaticRepairsPolicy
      fields: { action: repairAction, enabled: enabled, gracePeriod: gracePeriod }
    automaticOsUpgradePolicy:
      to: /.upgradePolicy.automaticOSUpgradePolicy
      fields: { disableAutomaticRollback: disableAutomaticRollback, enableAutomaticOsUpgrade: enableAutomaticOSUpgrade }
    bootDiagnostics: { to: diagnosticsProfile.bootDiagnostics, set: { enabled: true }, fields: *diagnostics }
    capacityReservationGroupId: capacityReservation.capacityReservationGroup.id
    computerNamePrefix: osProfile.computerNamePrefix
    customData: osProfile.customData
    dataDisk:
      to: storageProfile.dataDisks
      each:
        caching: caching
        createOption: { to: createOption, default: Empty }
        diskEncryptionSetId: managedDisk.diskEncryptionSet.id
        diskSizeGb: diskSizeGB
        lun: lun
        name: name
        storageAccountType: managedDisk.storageAccountType
        ultraSsdDiskIopsReadWrite: diskIOPSReadWrite
        ultraSsdDiskMbpsReadWrite: diskMBpsReadWrite
        writeAcceleratorEnabled: writeAcceleratorEnabled
    disablePasswordAuthentication: { to: osProfile.linuxConfiguration.disablePasswordAuthentication, default: true }
    doNotRunExtensionsOnOverprovisionedMachines: { to: /.doNotRunExtensionsOnOverprovisionedVMs, default: false }
    edgeZone: { to: /extendedLocation.name, set: { /extendedLocation.type: EdgeZone } }
    encryptionAtHostEnabled: { to: securityProfile.encryptionAtHost, rename: *on }
    evictionPolicy: evictionPolicy
    extension:
      to: extensionProfile.extensions
      each:
        autoUpgradeMinorVersion: { to: .autoUpgradeMinorVersion, default: true }
        automaticUpgradeEnabled: .enableAutomaticUpgrade
        forceUpdateTag: .forceUpdateTag
        name: name
        protectedSettings: .protectedSettings
        protectedSettingsFromKeyVault:
          to: .protectedSettingsFromKeyVault
          fields: { secretUrl: secretUrl, sourceVaultId: sourceVault.id }
        provisionAfterExtensions: .provisionAfterExtensions
        publisher: .publisher
        settings: { to: .settings, as: json }
        type: .type
        typeHandlerVersion: .typeHandlerVersion
    extensionOperationsEnabled: osProfile.allowExtensionOperations
    extensionsTimeBudget: { to: extensionProfile.extensionsTimeBudget, default: PT1H30M }
    galleryApplication: { to: applicationProfile.galleryApplications, each: *application }
    healthProbeId: networkProfile.healthProbe.id
    hostGroupId: /.hostGroup.id
    identity: { <<: *identity, to: /identity }
    # An autoscaler may own it, so the default is only for the create.
    instances: { to: /sku.capacity, initial: 0 }
    location: /location
    maxBidPrice: { to: billingProfile.maxPrice, rename: { -1: null } }
    networkInterface:
      to: networkProfile.networkInterfaceConfigurations
      each:
        auxiliaryMode: .auxiliaryMode
        auxiliarySku: .auxiliarySku
        dnsServers: .dnsSettings.dnsServers
        enableAcceleratedNetworking: { to: .enableAcceleratedNetworking, default: false }
        enableIpForwarding: { to: .enableIPForwarding, default: false }
        ipConfiguration:
          to: .ipConfigurations
          each:
            applicationGatewayBackendAddressPoolIds: .applicationGatewayBackendAddressPools[*].id
            applicationSecurityGroupIds: .applicationSecurityGroups[*].id
            loadBalancerBackendAddressPoolIds: .loadBalancerBackendAddressPools[*].id
            loadBalancerInboundNatRulesIds: .loadBalancerInboundNatPools[*].id
            name: name
            primary: { to: .primary, default: false }
            publicIpAddress:
              to: .publicIPAddressConfiguration
              fields:
                domainNameLabel: .dnsSettings.domainNameLabel
                idleTimeoutInMinutes: .idleTimeoutInMinutes
                ipTag: { to: .ipTags, each: { tag: tag, type: ipTagType } }
                name: name
                publicIpPrefixId: .publicIPPrefix.id
                version: { to: .publicIPAddressVersion, default: IPv4 }
            subnetId: .subnet.id
            version: { to: .privateIPAddressVersion, default: IPv4 }
        name: name
        networkSecurityGroupId: .networkSecurityGroup.id
        primary: { to: .primary, default: false }
    osDisk:
      to: storageProfile.osDisk
      fields:
        <<: *osDisk
        securityEncryptionType:
          to: managedDisk.securityProfile.securityEncryptionType
          set: { /.virtualMachineProfile.securityProfile.securityType: ConfidentialVM }
    overprovision: { to: /.overprovision, default: true }
    plan: { <<: *plan, to: /plan }
    platformFaultDomainCount: /.platformFaultDomainCount
    priority: { to: priority, default: Regular }
    provisionVmAgent: { to: osProfile.linuxConfiguration.provisionVMAgent, default: true }
    proximityPlacementGroupId: /.proximityPlacementGroup.id
    resilientVmCreationEnabled: { to: /.resiliencyPolicy.resilientVMCreationPolicy.enabled, rename: *on }
    resilientVmDeletionEnabled: { to: /.resiliencyPolicy.resilientVMDeletionPolicy.enabled, rename: *on }
    rollingUpgradePolicy:
      to: /.upgradePolicy.rollingUpgradePolicy
      fields:
        crossZoneUpgradesEnabled: enableCrossZoneUpgrade
        maxBatchInstancePercent: maxBatchInstancePercent
        maxUnhealthyInstancePercent: maxUnhealthyInstancePercent
        maxUnhealthyUpgradedInstancePercent: maxUnhealthyUpgradedInstancePercent
        maximumSurgeInstancesEnabled: maxSurge
        pauseTimeBetweenBatches: pauseTimeBetweenBatches
        prioritizeUnhealthyInstancesEnabled: prioritizeUnhealthyInstances
    scaleIn:
      to: /.scaleInPolicy
      fields:
        forceDeletionEnabled: { to: forceDeletion, default: false }
        rule: { to: rules, default: Default }
    secret: { to: osProfile.secrets, each: *secret }
    secureBootEnabled:
      - { to: securityProfile.uefiSettings.secureBootEnabled, rename: *on }
      - {
          when: secureBootEnabled,
          unless: osDisk.securityEncryptionType,
          set: { securityProfile.securityType: TrustedLaunch },
        }
    singlePlacementGroup: { to: /.singlePlacementGroup, default: true }
    sku: /sku.name
    sourceImageId:
      - { to: storageProfile.imageReference.id, unless: { sourceImageId: '/^.([cC]ommunity|[sS]hared)Galleries/' } }
      - {
          to: storageProfile.imageReference.communityGalleryImageId,
          when: { sourceImageId: '/^.[cC]ommunityGalleries/' },
        }
      - { to: storageProfile.imageReference.sharedGalleryImageId, when: { sourceImageId: '/^.[sS]haredGalleries/' } }
    sourceImageReference: { to: storageProfile.imageReference, fields: *image }
    spotRestore:
      to: /.spotRestorePolicy
      fields: { enabled: { to: enabled, default: false }, timeout: { to: restoreTimeout, default: PT1H } }
    tags: /tags
    terminationNotification: { to: scheduledEventsProfile.terminateNotificationProfile, fields: *termination }
    upgradeMode: { to: /.upgradePolicy.mode, default: Manual }
    userData: userData
    vtpmEnabled:
      - { to: securityProfile.uefiSettings.vTpmEnabled, rename: *on }
      - {
          when: vtpmEnabled,
          unless: osDisk.securityEncryptionType,
          set: { securityProfile.securityType: TrustedLaunch },
        }
    zoneBalance: { to: /.zoneBalance, rename: *on }
    zones: /zones
  status:
    identity: { <<: *principal, to: /identity }
    uniqueId: /.uniqueId

ManagedDisk:
  kind: compute/Disk
  fields:
    createOption: .creationData.createOption
    diskAccessId: .diskAccessId
    diskEncryptionSetId:
      { to: .encryption.diskEncryptionSetId, set: { .encryption.type: EncryptionAtRestWithCustomerKey } }
    diskIopsReadOnly: .diskIOPSReadOnly
    diskIopsReadWrite: .diskIOPSReadWrite
    diskMbpsReadOnly: .diskMBpsReadOnly
    diskMbpsReadWrite: .diskMBpsReadWrite
    diskSizeGb: .diskSizeGB
    edgeZone: *edgeZone
    encryptionSettings:
      to: .encryptionSettingsCollection.encryptionSettings
      set: { /.encryptionSettingsCollection.enabled: true }
      each:
        diskEncryptionKey: { to: diskEncryptionKey, fields: { secretUrl: secretUrl, sourceVaultId: sourceVault.id } }
        keyEncryptionKey: { to: keyEncryptionKey, fields: { keyUrl: keyUrl, sourceVaultId: sourceVault.id } }
    galleryImageReferenceId: .creationData.galleryImageReference.id
    hyperVGeneration: .hyperVGeneration
    imageReferenceId: .creationData.imageReference.id
    location: location
    logicalSectorSize: .creationData.logicalSectorSize
    maxShares: { to: .maxShares, rename: { 0: null } }
    networkAccessPolicy: { to: .networkAccessPolicy, initial: AllowAll }
    onDemandBurstingEnabled: .burstingEnabled
    optimizedFrequentAttachEnabled: .optimizedForFrequentAttach
    osType: .osType
    performancePlusEnabled: .creationData.performancePlus
    publicNetworkAccessEnabled: { to: .publicNetworkAccess, as: enabled, default: true }
    secureVmDiskEncryptionSetId: .securityProfile.secureVMDiskEncryptionSetId
    securityType: .securityProfile.securityType
    sourceResourceId: { to: .creationData.sourceResourceId, ref: compute/Disk }
    sourceUri: .creationData.sourceUri
    storageAccountId: .creationData.storageAccountId
    storageAccountType: sku.name
    tags: tags
    tier: .tier
    trustedLaunchEnabled: { to: .securityProfile.securityType, values: { true: TrustedLaunch, false: null } }
    uploadSizeBytes: .creationData.uploadSizeBytes
    zone: zones
