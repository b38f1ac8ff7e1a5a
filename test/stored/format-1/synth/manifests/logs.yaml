# Written by armature synth, which keeps your edits and comments.
apiVersion: operationalinsights.arm.m.crossplane.io/v1beta1
kind: Workspace
metadata:
  name: shop.logs
  namespace: shop
  labels:
    armature.crossplane.io/app: shop
  annotations:
    crossplane.io/external-name: log-shop-7qyb5ozo
spec:
  forProvider:
    resourceGroupNameRef:
      name: shop.group
    location: westeurope
    properties:
      sku:
        name: PerGB2018
      retentionInDays: 30
