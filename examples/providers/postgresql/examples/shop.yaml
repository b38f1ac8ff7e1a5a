apiVersion: postgresql.example.org/v1alpha1
kind: Role
metadata:
  name: shop
spec:
  providerConfigRef: { kind: ProviderConfig, name: orders }
  forProvider:
    passwordSecretRef: { name: shop-password, key: password, generate: true }
  writeConnectionSecretToRef: { name: shop }
---
apiVersion: postgresql.example.org/v1alpha1
kind: Database
metadata:
  name: shop
spec:
  providerConfigRef: { kind: ProviderConfig, name: orders }
  forProvider:
    ownerRef: { name: shop }
