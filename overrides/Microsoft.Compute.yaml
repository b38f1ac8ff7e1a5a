# yaml-language-server: $schema=schema.json

Microsoft.Compute/disks:
  immutable: [properties.creationData.createOption]

Microsoft.Compute/galleries/applications/versions:
  holdsData: true

Microsoft.Compute/galleries/images/versions:
  holdsData: true

Microsoft.Compute/restorePointCollections:
  holdsData: true

Microsoft.Compute/virtualMachines:
  secret: ['additionalUnattendContent[*].content']
  createOnly: [properties.osProfile.customData]
  immutable: [properties.osProfile.adminUsername, properties.osProfile.computerName]
  holdsData: true

Microsoft.Compute/virtualMachines/diagnosticRunCommands:
  secret: ['protectedParameters[*].value', outputBlobUri, errorBlobUri]

Microsoft.Compute/virtualMachines/runCommands:
  secret: ['protectedParameters[*].value', outputBlobUri, errorBlobUri]

Microsoft.Compute/virtualMachineScaleSets:
  secret: ['additionalUnattendContent[*].content']
  unshown: [properties.virtualMachineProfile.osProfile.customData]
  embeddedChildren: [properties.virtualMachineProfile.extensionProfile.extensions]

Microsoft.Compute/virtualMachineScaleSets/virtualMachines:
  secret: ['additionalUnattendContent[*].content']
  kind: ScaleSetVirtualMachine

Microsoft.Compute/virtualMachineScaleSets/virtualMachines/diagnosticRunCommands:
  secret: ['protectedParameters[*].value', outputBlobUri, errorBlobUri]
  kind: ScaleSetVirtualMachineDiagnosticRunCommand

Microsoft.Compute/virtualMachineScaleSets/virtualMachines/runCommands:
  secret: ['protectedParameters[*].value', outputBlobUri, errorBlobUri]
  kind: ScaleSetVirtualMachineRunCommand
