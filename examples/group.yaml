# With no placement, a resource goes into the subscription of its provider config.
apiVersion: arm.m.crossplane.io/v1beta1
kind: ArmResource
metadata:
  name: shop
spec:
  forProvider:
    type: Microsoft.Resources/resourceGroups@2021-04-01
    body:
      location: westeurope
      tags:
        app: shop
