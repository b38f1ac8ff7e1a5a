apiVersion: meta.pkg.crossplane.io/v1
kind: Configuration
metadata:
  name: configuration-armature
  annotations:
    meta.crossplane.io/license: Apache-2.0
    meta.crossplane.io/description: Adds App, which names an application's parts in Azure and says which uses which.
    meta.crossplane.io/readme: |
      An `App`, in `compose.arm.crossplane.io/v1beta1`, becomes managed resources in its own namespace. This needs
      `function-armature` and `provider-armature`.
spec:
  crossplane:
    # Earlier versions refuse a Configuration that holds an activation policy.
    version: '>=v2.0.3-0'
