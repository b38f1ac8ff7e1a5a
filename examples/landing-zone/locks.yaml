# A lock lists what it protects, so that it is made after those and removed before them.
apiVersion: authorization.arm.m.crossplane.io/v1beta1
kind: Lock
metadata:
  name: hub
spec:
  forProvider:
    parentIdRef: { apiVersion: network.arm.m.crossplane.io/v1beta1, kind: VirtualNetwork, name: hub }
    properties:
      level: CanNotDelete
  arm:
    dependsOn:
      - { apiVersion: network.arm.m.crossplane.io/v1beta1, kind: VirtualNetwork, name: hub }
      - { apiVersion: network.arm.m.crossplane.io/v1beta1, kind: VirtualNetworkPeering, name: hub-to-spoke }
---
apiVersion: authorization.arm.m.crossplane.io/v1beta1
kind: Lock
metadata:
  name: orders
spec:
  forProvider:
    parentIdRef: { apiVersion: dbforpostgresql.arm.m.crossplane.io/v1beta1, kind: FlexibleServer, name: orders }
    properties:
      level: CanNotDelete
  arm:
    dependsOn:
      - { apiVersion: dbforpostgresql.arm.m.crossplane.io/v1beta1, kind: FlexibleServer, name: orders }
      - { apiVersion: dbforpostgresql.arm.m.crossplane.io/v1beta1, kind: Database, name: orders }
      - { apiVersion: insights.arm.m.crossplane.io/v1beta1, kind: DiagnosticSetting, name: orders }
