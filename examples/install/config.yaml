# Apply this once the provider is healthy. The IDs are those of the identity that runtime.yaml names.
apiVersion: arm.m.crossplane.io/v1beta1
kind: ClusterProviderConfig
metadata:
  name: default
spec:
  credentials:
    source: OIDCTokenFile
  subscriptionID: 00000000-0000-0000-0000-000000000000
  tenantID: 00000000-0000-0000-0000-000000000000
  clientID: 00000000-0000-0000-0000-000000000000
