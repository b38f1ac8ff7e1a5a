# One workspace for the logs of the vault, the cluster and the database.
apiVersion: resources.arm.m.crossplane.io/v1beta1
kind: ResourceGroup
metadata:
  name: monitoring
spec:
  forProvider:
    location: westeurope
---
apiVersion: operationalinsights.arm.m.crossplane.io/v1beta1
kind: Workspace
metadata:
  name: logs
spec:
  forProvider:
    resourceGroupNameRef: { name: monitoring }
    location: westeurope
    properties:
      retentionInDays: 30
---
apiVersion: insights.arm.m.crossplane.io/v1beta1
kind: DiagnosticSetting
metadata:
  name: keys
spec:
  forProvider:
    parentIdRef: { apiVersion: keyvault.arm.m.crossplane.io/v1beta1, kind: Vault, name: keys }
    properties:
      workspaceIdRef: { name: logs }
      logs:
        - { categoryGroup: audit, enabled: true }
---
apiVersion: insights.arm.m.crossplane.io/v1beta1
kind: DiagnosticSetting
metadata:
  name: apps
spec:
  forProvider:
    parentIdRef: { apiVersion: containerservice.arm.m.crossplane.io/v1beta1, kind: ManagedCluster, name: apps }
    properties:
      workspaceIdRef: { name: logs }
      logs:
        - { category: kube-audit-admin, enabled: true }
---
apiVersion: insights.arm.m.crossplane.io/v1beta1
kind: DiagnosticSetting
metadata:
  name: orders
spec:
  forProvider:
    parentIdRef: { apiVersion: dbforpostgresql.arm.m.crossplane.io/v1beta1, kind: FlexibleServer, name: orders }
    properties:
      workspaceIdRef: { name: logs }
      logs:
        - { categoryGroup: allLogs, enabled: true }
