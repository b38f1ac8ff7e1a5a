# yaml-language-server: $schema=schema.json

Microsoft.Compute/availabilitySets:
  immutable: [properties.platformUpdateDomainCount]
  referredToAs: ^availabilitySetId$
  source:
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/0a830d4090cbb35bfe22f18df94eae5e9897a4d4/website/docs/r/availability_set.html.markdown

Microsoft.Compute/capacityReservationGroups:
  referredToAs: ^capacityReservationGroupId$

Microsoft.Compute/diskAccesses:
  referredToAs: ^diskAccessId$

Microsoft.Compute/diskEncryptionSets:
  referredToAs: diskEncryptionSetId$
  moving:
    - { paths: [properties.activeKey.keyUrl], when: { path: properties.rotationToLatestKeyVersionEnabled, is: [true] } }
  derived:
    properties.activeKey.keyUrl: [properties.activeKey.sourceVault]
  source: ['@azure/arm-compute 25.3.0']

Microsoft.Compute/disks:
  refs: { imageReference.id: true, galleryImageReference.id: true }
  immutable:
    - properties.creationData.createOption
    - properties.creationData.sourceResourceId
    - properties.creationData.logicalSectorSize
    - extendedLocation.name
  referredToAs: ^managedDiskId$
  oneWay: [properties.diskSizeGB]
  derived:
    sku.name: [properties.tier, properties.diskIOPSReadWrite, properties.diskMBpsReadWrite]
    properties.diskSizeGB: [properties.tier]
    properties.networkAccessPolicy: [properties.diskAccessId]
  # Every disk shows its performance, and only these two kinds let it be set.
  notSentBack:
    - paths: [properties.diskIOPSReadWrite, properties.diskMBpsReadWrite]
      when: { path: sku.name, isNot: [UltraSSD_LRS, PremiumV2_LRS] }
  errors:
    - message: when VM is running|Change in disk property of VM|VM is deallocated
      class: terminal
      advice: Deallocate the virtual machine or detach the disk, and the change will be sent again
  source:
    - '@azure/arm-compute 25.3.0'
    - recorded traffic of Azure/azure-cli
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/006557af78f7057db905a2e01643889adbe4e25d/internal/services/compute/managed_disk_resource.go
    - https://github.com/MicrosoftDocs/azure-docs/issues/94452
    - https://github.com/MicrosoftDocs/azure-aks-docs/pull/206

Microsoft.Compute/galleries:
  unshown: [properties.sharingProfile.communityGalleryInfo.publicNamePrefix]
  source:
    - recorded traffic of Azure/azure-cli-extensions

Microsoft.Compute/galleries/applications:
  isContent: true

Microsoft.Compute/galleries/applications/versions:
  holdsData: true
  isContent: true

Microsoft.Compute/galleries/images:
  isContent: true

Microsoft.Compute/galleries/images/versions:
  refs: { source.id: true }
  holdsData: true
  isContent: true

Microsoft.Compute/hostGroups:
  referredToAs: ^hostGroupId$

Microsoft.Compute/hostGroups/hosts:
  referredToAs: ^hostId$

Microsoft.Compute/proximityPlacementGroups:
  referredToAs: ^proximityPlacementGroupId$

Microsoft.Compute/restorePointCollections:
  holdsData: true

Microsoft.Compute/restorePointCollections/restorePoints:
  isContent: true

Microsoft.Compute/snapshots:
  immutable: [properties.incremental]
  source:
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/0a830d4090cbb35bfe22f18df94eae5e9897a4d4/website/docs/r/snapshot.html.markdown

Microsoft.Compute/virtualMachines:
  upjetConnection:
    - keys:
        attribute.admin_password: { path: properties.osProfile.adminPassword }
        attribute.custom_data: { path: properties.osProfile.customData }
  secret: ['additionalUnattendContent[*].content']
  createOnly: [properties.osProfile.customData, properties.osProfile.adminPassword]
  immutable:
    - properties.osProfile.adminUsername
    - properties.osProfile.computerName
    - properties.osProfile.linuxConfiguration.disablePasswordAuthentication
    - properties.osProfile.linuxConfiguration.ssh.publicKeys
    - properties.availabilitySet.id
    - properties.platformFaultDomain
    - properties.storageProfile.imageReference.publisher
    - properties.storageProfile.imageReference.offer
    - properties.storageProfile.osDisk.osType
  holdsData: true
  referredToAs: ^(source)?virtualMachines?Id$
  parts:
    - { path: properties.userData, read: { query: { $expand: userData } }, within: properties.userData }
  exclusive: [[properties.host, properties.hostGroup]]
  clearedBy:
    properties.licenseType: None
    properties.host: {}
    properties.hostGroup: {}
    properties.proximityPlacementGroup: {}
    properties.capacityReservation: { capacityReservationGroup: {} }
  errors:
    - message: '[Pp]lease (stop/)?[Dd]eallocate|VM is deallocated|current hardware cluster|from a running virtual machine'
      class: terminal
      advice: Deallocate the virtual machine, and the change will be sent again
  source:
    - '@azure/arm-compute 25.3.0'
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/0353d91b371eb32c13254158a559b8a88566b462/internal/services/compute/linux_virtual_machine_resource.go
    - https://github.com/MicrosoftDocs/azure-docs/blob/017654d14eb78a81d68ea84640b468bcb7fa96d3/articles/virtual-machines/windows/hybrid-use-benefit-licensing.md
    - https://github.com/MicrosoftDocs/azure-docs/issues/45880
    - https://github.com/Azure/azure-cli/issues/11840
    - https://github.com/Azure/bicep-types-az/issues/2311
    - https://github.com/Azure/azure-rest-api-specs/pull/13220

Microsoft.Compute/virtualMachines/diagnosticRunCommands:
  secret: ['protectedParameters[*].value', outputBlobUri, errorBlobUri]

Microsoft.Compute/virtualMachines/extensions:
  immutable: [properties.publisher]
  errors:
    - { message: when the VM is not running, class: wait, advice: 'Start the virtual machine, or delete it' }
  source:
    - https://github.com/hashicorp/terraform-provider-azurerm/issues/477
    - https://github.com/hashicorp/terraform-provider-azurerm/issues/1506

Microsoft.Compute/virtualMachines/runCommands:
  secret: ['protectedParameters[*].value', outputBlobUri, errorBlobUri]

Microsoft.Compute/virtualMachineScaleSets:
  upjetConnection:
    - keys:
        attribute.admin_password: { path: properties.virtualMachineProfile.osProfile.adminPassword }
        attribute.custom_data: { path: properties.virtualMachineProfile.osProfile.customData }
  secret: ['additionalUnattendContent[*].content']
  unshown: [properties.virtualMachineProfile.osProfile.customData]
  embeddedChildren: [properties.virtualMachineProfile.extensionProfile.extensions]
  immutable: [properties.orchestrationMode, properties.platformFaultDomainCount]
  moving: [sku.capacity]
  referredToAs: ^virtualMachineScaleSetId$
  falseByDefault:
    - properties.virtualMachineProfile.scheduledEventsProfile.osImageNotificationProfile.enable
    - properties.virtualMachineProfile.scheduledEventsProfile.terminateNotificationProfile.enable
  parts:
    - path: properties.virtualMachineProfile.userData
      read: { query: { $expand: userData } }
      within: properties.virtualMachineProfile.userData
  # An image is named by one of three IDs, or by its publisher, offer, SKU and version.
  exclusive:
    - - properties.virtualMachineProfile.storageProfile.imageReference.id
      - properties.virtualMachineProfile.storageProfile.imageReference.sharedGalleryImageId
      - properties.virtualMachineProfile.storageProfile.imageReference.communityGalleryImageId
      - properties.virtualMachineProfile.storageProfile.imageReference.publisher
  derived:
    properties.virtualMachineProfile.storageProfile.imageReference.id: &marketplaceImage
      - properties.virtualMachineProfile.storageProfile.imageReference.offer
      - properties.virtualMachineProfile.storageProfile.imageReference.sku
      - properties.virtualMachineProfile.storageProfile.imageReference.version
    properties.virtualMachineProfile.storageProfile.imageReference.sharedGalleryImageId: *marketplaceImage
    properties.virtualMachineProfile.storageProfile.imageReference.communityGalleryImageId: *marketplaceImage
  source:
    - '@azure/arm-compute 25.3.0'
    - recorded traffic of Azure/azure-cli
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/01ad1650c4aa4f7f4bfbdaad8e22f7bc395bf350/internal/services/compute/linux_virtual_machine_scale_set_resource.go
    - https://github.com/Azure/aks-engine/issues/1530
    - https://github.com/Azure/azure-rest-api-specs/pull/13220

Microsoft.Compute/virtualMachineScaleSets/virtualMachines:
  secret: ['additionalUnattendContent[*].content']
  kind: ScaleSetVirtualMachine
  notImported: true

Microsoft.Compute/virtualMachineScaleSets/virtualMachines/diagnosticRunCommands:
  secret: ['protectedParameters[*].value', outputBlobUri, errorBlobUri]
  kind: ScaleSetVirtualMachineDiagnosticRunCommand

Microsoft.Compute/virtualMachineScaleSets/virtualMachines/runCommands:
  secret: ['protectedParameters[*].value', outputBlobUri, errorBlobUri]
  kind: ScaleSetVirtualMachineRunCommand
