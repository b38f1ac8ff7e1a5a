apiVersion: network.arm.m.crossplane.io/v1beta1
kind: VirtualNetwork
metadata:
  name: shop-network
spec:
  forProvider:
    resourceGroupNameRef: { name: shop }
    location: westeurope
    properties:
      addressSpace:
        addressPrefixes: [10.20.0.0/16]
---
apiVersion: network.arm.m.crossplane.io/v1beta1
kind: Subnet
metadata:
  name: shop-subnet-web
  annotations:
    crossplane.io/external-name: web
spec:
  forProvider:
    parentIdRef: { name: shop-network }
    properties:
      addressPrefix: 10.20.1.0/24
---
apiVersion: network.arm.m.crossplane.io/v1beta1
kind: Subnet
metadata:
  name: shop-subnet-data
  annotations:
    crossplane.io/external-name: data
spec:
  forProvider:
    parentIdRef: { name: shop-network }
    properties:
      addressPrefix: 10.20.2.0/24
