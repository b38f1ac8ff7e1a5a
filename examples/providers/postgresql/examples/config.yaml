apiVersion: postgresql.example.org/v1alpha1
kind: ProviderConfig
metadata:
  name: orders
spec:
  credentials:
    source: ConnectionSecret
    # What a FlexibleServer's writeConnectionSecretToRef names: endpoint, port, username and password.
    connectionSecretRef: { name: orders }
