apiVersion: meta.pkg.crossplane.io/v1
kind: Provider
metadata:
  name: provider-grafana
  annotations:
    meta.crossplane.io/license: Apache-2.0
    meta.crossplane.io/description: Manages Azure Managed Grafana, and tags each workspace with its team.
spec:
  capabilities: [safe-start]
  crossplane:
    version: '>=v2.0.0'
