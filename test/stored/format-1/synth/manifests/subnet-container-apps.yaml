# Written by armature synth, which keeps your edits and comments.
apiVersion: network.arm.m.crossplane.io/v1beta1
kind: Subnet
metadata:
  name: shop.subnet-container-apps
  namespace: shop
  labels:
    armature.crossplane.io/app: shop
  annotations:
    crossplane.io/external-name: container-apps
spec:
  forProvider:
    parentIdRef:
      apiVersion: network.arm.m.crossplane.io/v1beta1
      kind: VirtualNetwork
      name: shop.network
    properties:
      addressPrefix: 10.0.0.0/20
      delegations:
        - name: container-apps
          properties:
            serviceName: Microsoft.App/environments
