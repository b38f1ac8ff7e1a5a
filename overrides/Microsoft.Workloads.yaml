# yaml-language-server: $schema=schema.json

Microsoft.Workloads/sapVirtualInstances:
  refs:
    { sapBitsStorageAccountId: Microsoft.Storage/storageAccounts, centralServerVmId: Microsoft.Compute/virtualMachines }
