apiVersion: storage.azure.m.upbound.io/v1beta1
kind: Account
metadata: { name: shopassets }
spec:
  forProvider:
    resourceGroupName: shop
    location: West Europe
    tags: { team: shop }
    accountTier: Standard
    accountReplicationType: ZRS
    accessTier: Cool
    allowNestedItemsToBePublic: false
    infrastructureEncryptionEnabled: true
    identity: { type: SystemAssigned }
    sasPolicy: { expirationPeriod: '1.00:00:00' }
    networkRules: { defaultAction: Deny, bypass: [Logging, Metrics], ipRules: [203.0.113.0/24] }
    blobProperties: { versioningEnabled: true, deleteRetentionPolicy: { days: 14 }, containerDeleteRetentionPolicy: {} }
---
apiVersion: storage.azure.m.upbound.io/v1beta1
kind: Container
metadata: { name: images }
spec:
  forProvider:
    storageAccountIdRef: { name: shopassets }
    metadata: { owner: shop }
---
apiVersion: compute.azure.m.upbound.io/v1beta1
kind: ManagedDisk
metadata: { name: scratch }
spec:
  forProvider:
    resourceGroupName: shop
    location: West Europe
    tags: { team: shop }
    storageAccountType: Premium_LRS
    createOption: Empty
    diskSizeGb: 64
    zone: '1'
    networkAccessPolicy: DenyAll
    publicNetworkAccessEnabled: false
