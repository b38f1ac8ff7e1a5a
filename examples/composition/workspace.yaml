apiVersion: platform.example.org/v1alpha1
kind: Workspace
metadata:
  name: payments-team
spec:
  location: westeurope
