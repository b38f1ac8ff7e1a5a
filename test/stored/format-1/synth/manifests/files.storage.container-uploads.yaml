# Written by armature synth, which keeps your edits and comments.
apiVersion: storage.arm.m.crossplane.io/v1beta1
kind: Container
metadata:
  name: shop.files.storage.container-uploads
  namespace: shop
  labels:
    armature.crossplane.io/app: shop
    armature.crossplane.io/entry: files
  annotations:
    crossplane.io/external-name: uploads
spec:
  managementPolicies: [Observe, Create, Update, LateInitialize]
  forProvider:
    parentIdRef:
      apiVersion: storage.arm.m.crossplane.io/v1beta1
      kind: StorageAccount
      name: shop.files.storage.account
    properties:
      publicAccess: None
