# Written by armature synth, which keeps your edits and comments.
apiVersion: insights.arm.m.crossplane.io/v1beta1
kind: DiagnosticSetting
metadata:
  name: shop.environment-logs
  namespace: shop
  labels:
    armature.crossplane.io/app: shop
  annotations:
    crossplane.io/external-name: logs
spec:
  forProvider:
    parentIdRef:
      apiVersion: app.arm.m.crossplane.io/v1beta1
      kind: ManagedEnvironment
      name: shop.environment
    properties:
      workspaceIdRef:
        apiVersion: operationalinsights.arm.m.crossplane.io/v1beta1
        kind: Workspace
        name: shop.logs
      logs:
        - categoryGroup: allLogs
          enabled: true
