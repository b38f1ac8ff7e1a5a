# Written by armature synth, which keeps your edits and comments.
apiVersion: app.arm.m.crossplane.io/v1beta1
kind: ManagedEnvironment
metadata:
  name: shop.environment
  namespace: shop
  labels:
    armature.crossplane.io/app: shop
  annotations:
    crossplane.io/external-name: cae-shop-fknq5t7g
spec:
  forProvider:
    resourceGroupNameRef:
      name: shop.group
    location: westeurope
    properties:
      vnetConfiguration:
        infrastructureSubnetIdRef:
          apiVersion: network.arm.m.crossplane.io/v1beta1
          kind: Subnet
          name: shop.subnet-container-apps
      workloadProfiles:
        - name: Consumption
          workloadProfileType: Consumption
      peerTrafficConfiguration:
        encryption:
          enabled: true
      appLogsConfiguration:
        destination: azure-monitor
