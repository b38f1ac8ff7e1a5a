apiVersion: meta.pkg.crossplane.io/v1
kind: Provider
metadata:
  name: provider-armature
  annotations:
    meta.crossplane.io/license: Apache-2.0
    meta.crossplane.io/description: Manages Azure resources by talking straight to Azure Resource Manager.
    meta.crossplane.io/readme: |
      A resource's `spec.forProvider` is the body that Azure Resource Manager takes, so Microsoft's reference applies as
      written. Common types have kinds of their own, and `ArmResource` manages any type at any API version.

      Begin with a `ClusterProviderConfig` named `default`, in `arm.m.crossplane.io/v1beta1`.
spec:
  capabilities: [safe-start]
  crossplane:
    version: '>=v2.0.0-0'
