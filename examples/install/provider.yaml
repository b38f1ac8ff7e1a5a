apiVersion: pkg.crossplane.io/v1
kind: Provider
metadata:
  name: provider-armature
spec:
  # The reference that you gave to `armature package --push`.
  package: example.azurecr.io/provider-armature:v0.1.0
  runtimeConfigRef:
    name: provider-armature
