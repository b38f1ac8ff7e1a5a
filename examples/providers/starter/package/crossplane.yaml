apiVersion: meta.pkg.crossplane.io/v1
kind: Provider
metadata:
  name: provider-starter
spec:
  capabilities: [safe-start]
  crossplane:
    version: '>=v2.0.0'
