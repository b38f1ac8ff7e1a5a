apiVersion: storage.arm.m.crossplane.io/v1beta1
kind: StorageAccount
metadata:
  name: shop-assets
  annotations:
    # This name is unique in all of Azure, so choose your own.
    crossplane.io/external-name: armatureshopassets
spec:
  forProvider:
    resourceGroupNameRef: { name: shop }
    location: westeurope
    kind: StorageV2
    sku:
      name: Standard_LRS
    properties:
      minimumTlsVersion: TLS1_2
      allowBlobPublicAccess: false
  writeConnectionSecretToRef:
    name: shop-assets
