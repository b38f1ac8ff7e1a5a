apiVersion: meta.pkg.crossplane.io/v1
kind: Function
metadata:
  name: function-armature
  annotations:
    meta.crossplane.io/license: Apache-2.0
    meta.crossplane.io/description: Turns an App into the managed resources of provider-armature.
    meta.crossplane.io/readme: |
      It holds the modules that it was built with. `configuration-armature` defines `App`, and a Composition that calls
      this function. With an input of the kind `FromUpjet`, it moves a Composition from provider-upjet-azure.
spec:
  capabilities: [composition]
  crossplane:
    version: '>=v2.0.0-0'
