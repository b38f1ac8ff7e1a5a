# Not needed where a policy already activates every kind, as the Helm chart's does.
apiVersion: apiextensions.crossplane.io/v1alpha1
kind: ManagedResourceActivationPolicy
metadata:
  name: workspaces.platform.example.org
spec:
  activate:
    - registries.containerregistry.arm.m.crossplane.io
    - resourcegroups.resources.arm.m.crossplane.io
    - roleassignments.authorization.arm.m.crossplane.io
    - storageaccounts.storage.arm.m.crossplane.io
    - userassignedidentities.managedidentity.arm.m.crossplane.io
    - vaults.keyvault.arm.m.crossplane.io
