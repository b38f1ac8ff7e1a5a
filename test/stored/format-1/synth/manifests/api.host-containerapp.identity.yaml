# Written by armature synth, which keeps your edits and comments.
apiVersion: managedidentity.arm.m.crossplane.io/v1beta1
kind: UserAssignedIdentity
metadata:
  name: shop.api.host-containerapp.identity
  namespace: shop
  labels:
    armature.crossplane.io/app: shop
    armature.crossplane.io/entry: api
  annotations:
    crossplane.io/external-name: id-shop-api-6ueh4fa0
spec:
  forProvider:
    resourceGroupNameRef:
      name: shop.group
    location: westeurope
