apiVersion: meta.pkg.crossplane.io/v1
kind: Provider
metadata:
  name: provider-postgresql
  annotations:
    meta.crossplane.io/license: Apache-2.0
    meta.crossplane.io/description: Manages the databases and roles of a PostgreSQL server.
spec:
  capabilities: [safe-start]
  crossplane:
    version: '>=v2.0.0'
