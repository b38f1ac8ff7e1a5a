apiVersion: starter.example.org/v1alpha1
kind: Widget
metadata:
  name: example
spec:
  forProvider:
    region: eu
    title: example-name
    size: 1
