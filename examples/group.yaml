# With no placement, a resource goes into the subscription of its provider config.
apiVersion: resources.arm.m.crossplane.io/v1beta1
kind: ResourceGroup
metadata:
  name: shop
spec:
  forProvider:
    location: westeurope
    tags:
      app: shop
