# Written by armature synth, which keeps your edits and comments.
apiVersion: network.arm.m.crossplane.io/v1beta1
kind: VirtualNetwork
metadata:
  name: shop.network
  namespace: shop
  labels:
    armature.crossplane.io/app: shop
  annotations:
    crossplane.io/external-name: vnet-shop-6xonuijd
spec:
  forProvider:
    resourceGroupNameRef:
      name: shop.group
    location: westeurope
    properties:
      addressSpace:
        addressPrefixes: [10.0.0.0/16]
