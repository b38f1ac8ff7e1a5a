# ArmResource takes any type at any API version, here one that has no kind.
apiVersion: resources.arm.m.crossplane.io/v1beta1
kind: ResourceGroup
metadata:
  name: dashboards
spec:
  forProvider:
    location: westeurope
---
apiVersion: arm.m.crossplane.io/v1beta1
kind: ArmResource
metadata:
  name: dashboards
spec:
  forProvider:
    type: Microsoft.Dashboard/grafana@2023-09-01
    resourceGroupNameRef: { name: dashboards }
    body:
      location: westeurope
      sku: { name: Standard }
      properties:
        zoneRedundancy: Disabled
