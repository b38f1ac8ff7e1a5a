# Only the kinds that a policy matches get a CRD. Crossplane's Helm chart adds a policy that matches everything, unless
# it is installed with `--set-json 'provider.defaultActivations=[]'`. This one covers the top-level examples.
apiVersion: apiextensions.crossplane.io/v1alpha1
kind: ManagedResourceActivationPolicy
metadata:
  name: provider-armature
spec:
  activate:
    - armresources.arm.m.crossplane.io
    - resourcegroups.resources.arm.m.crossplane.io
    - roleassignments.authorization.arm.m.crossplane.io
    - subnets.network.arm.m.crossplane.io
    - virtualnetworks.network.arm.m.crossplane.io
    - '*.managedidentity.arm.m.crossplane.io'
    - '*.storage.arm.m.crossplane.io'
