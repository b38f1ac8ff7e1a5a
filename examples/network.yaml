apiVersion: arm.m.crossplane.io/v1beta1
kind: ArmResource
metadata:
  name: shop-network
spec:
  forProvider:
    type: Microsoft.Network/virtualNetworks@2024-05-01
    parentIdRef:
      name: shop
    body:
      location: westeurope
      properties:
        addressSpace:
          addressPrefixes: [10.20.0.0/16]
---
apiVersion: arm.m.crossplane.io/v1beta1
kind: ArmResource
metadata:
  name: shop-subnet-web
  annotations:
    crossplane.io/external-name: web
spec:
  forProvider:
    type: Microsoft.Network/virtualNetworks/subnets@2024-05-01
    parentIdRef:
      name: shop-network
    body:
      properties:
        addressPrefix: 10.20.1.0/24
---
apiVersion: arm.m.crossplane.io/v1beta1
kind: ArmResource
metadata:
  name: shop-subnet-data
  annotations:
    crossplane.io/external-name: data
spec:
  forProvider:
    type: Microsoft.Network/virtualNetworks/subnets@2024-05-01
    parentIdRef:
      name: shop-network
    body:
      properties:
        addressPrefix: 10.20.2.0/24
