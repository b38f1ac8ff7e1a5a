# yaml-language-server: $schema=schema.json

Microsoft.Compute/availabilitySets:
  immutable: [properties.platformUpdateDomainCount]

Microsoft.Compute/disks:
  immutable:
    - properties.creationData.createOption
    - properties.creationData.sourceResourceId
    - properties.creationData.logicalSectorSize
    - extendedLocation.name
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
  moving:
    - sku.capacity
  source:
    - https://learn.microsoft.com/azure/azure-monitor/autoscale/autoscale-overview

Microsoft.Compute/virtualMachineScaleSets/virtualMachines:
  secret: ['additionalUnattendContent[*].content']
  kind: ScaleSetVirtualMachine

Microsoft.Compute/virtualMachineScaleSets/virtualMachines/diagnosticRunCommands:
  secret: ['protectedParameters[*].value', outputBlobUri, errorBlobUri]
  kind: ScaleSetVirtualMachineDiagnosticRunCommand

Microsoft.Compute/virtualMachineScaleSets/virtualMachines/runCommands:
  secret: ['protectedParameters[*].value', outputBlobUri, errorBlobUri]
  kind: ScaleSetVirtualMachineRunCommand
