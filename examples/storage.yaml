apiVersion: arm.m.crossplane.io/v1beta1
kind: ArmResource
metadata:
  name: shop-assets
  annotations:
    # The name of a storage account is unique in all of Azure, so choose your own.
    crossplane.io/external-name: armatureshopassets
spec:
  forProvider:
    type: Microsoft.Storage/storageAccounts@2024-01-01
    parentIdRef:
      name: shop
    body:
      location: westeurope
      kind: StorageV2
      sku:
        name: Standard_LRS
      properties:
        minimumTlsVersion: TLS1_2
        allowBlobPublicAccess: false
  arm:
    connectionDetails:
      - name: endpoint
        path: properties.primaryEndpoints.blob
      - name: key
        action: listKeys
        path: keys[keyName=key1].value
  writeConnectionSecretToRef:
    name: shop-assets
