# yaml-language-server: $schema=schema.json

Microsoft.DevTestLab/labs/formulas:
  refs:
    {
      labVirtualNetworkId: Microsoft.DevTestLab/labs/virtualnetworks,
      customImageId: Microsoft.DevTestLab/labs/customimages,
    }
  secret: [sshKey, webhookUrl]

Microsoft.DevTestLab/labs/notificationchannels:
  secret: [webHookUrl]

Microsoft.DevTestLab/labs/schedules:
  secret: [webhookUrl]

Microsoft.DevTestLab/labs/users/servicefabrics/schedules:
  secret: [webhookUrl]

Microsoft.DevTestLab/labs/virtualmachines:
  refs:
    {
      labVirtualNetworkId: Microsoft.DevTestLab/labs/virtualnetworks,
      customImageId: Microsoft.DevTestLab/labs/customimages,
    }
  secret: [sshKey, webhookUrl]

Microsoft.DevTestLab/labs/virtualmachines/schedules:
  secret: [webhookUrl]

Microsoft.DevTestLab/schedules:
  secret: [webhookUrl]
