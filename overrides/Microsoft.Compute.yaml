# yaml-language-server: $schema=schema.json

Microsoft.Compute/availabilitySets:
  immutable: [properties.platformUpdateDomainCount]
  referredToAs: ^availabilitySetId$

Microsoft.Compute/capacityReservationGroups:
  referredToAs: ^capacityReservationGroupId$

Microsoft.Compute/diskAccesses:
  referredToAs: ^diskAccessId$

Microsoft.Compute/diskEncryptionSets:
  referredToAs: diskEncryptionSetId$

Microsoft.Compute/disks:
  immutable:
    - properties.creationData.createOption
    - properties.creationData.sourceResourceId
    - properties.creationData.logicalSectorSize
    - extendedLocation.name
  referredToAs: ^managedDiskId$
  source: ['@azure/arm-compute']

Microsoft.Compute/galleries/applications:
  isContent: true

Microsoft.Compute/galleries/applications/versions:
  holdsData: true
  isContent: true

Microsoft.Compute/galleries/images:
  isContent: true

Microsoft.Compute/galleries/images/versions:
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

Microsoft.Compute/virtualMachines:
  secret: ['additionalUnattendContent[*].content']
  createOnly: [properties.osProfile.customData, properties.osProfile.adminPassword]
  immutable:
    - properties.osProfile.adminUsername
    - properties.osProfile.computerName
    - properties.availabilitySet.id
    - properties.storageProfile.imageReference.publisher
    - properties.storageProfile.imageReference.offer
  holdsData: true
  referredToAs: ^(source)?virtualMachines?Id$
  source: ['@azure/arm-compute']

Microsoft.Compute/virtualMachines/diagnosticRunCommands:
  secret: ['protectedParameters[*].value', outputBlobUri, errorBlobUri]

Microsoft.Compute/virtualMachines/runCommands:
  secret: ['protectedParameters[*].value', outputBlobUri, errorBlobUri]

Microsoft.Compute/virtualMachineScaleSets:
  secret: ['additionalUnattendContent[*].content']
  unshown: [properties.virtualMachineProfile.osProfile.customData]
  embeddedChildren: [properties.virtualMachineProfile.extensionProfile.extensions]
  immutable: [properties.orchestrationMode]
  moving: [sku.capacity]
  referredToAs: ^virtualMachineScaleSetId$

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
