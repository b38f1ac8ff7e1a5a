apiVersion: starter.example.org/v1alpha1
kind: ClusterProviderConfig
metadata:
  name: default
spec:
  credentials:
    source: Secret
    # It holds {"endpoint": "https://…", "token": "…"}.
    secretRef: { namespace: crossplane-system, name: provider-starter, key: credentials }
