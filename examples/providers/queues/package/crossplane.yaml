apiVersion: meta.pkg.crossplane.io/v1
kind: Provider
metadata:
  name: provider-queues
  annotations:
    meta.crossplane.io/license: Apache-2.0
    meta.crossplane.io/description: Manages the queues of a small example service.
spec:
  capabilities: [safe-start]
  crossplane:
    version: '>=v2.0.0'
