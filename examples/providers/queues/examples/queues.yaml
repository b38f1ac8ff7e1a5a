apiVersion: queues.example.org/v1alpha1
kind: Queue
metadata:
  name: failed-orders
spec:
  forProvider:
    region: eu
    retentionDays: 30
---
apiVersion: queues.example.org/v1alpha1
kind: Queue
metadata:
  name: orders
spec:
  forProvider:
    region: eu
    deadLetterQueueIdRef: { name: failed-orders }
    passwordSecretRef: { name: orders-password, key: password, generate: true }
  writeConnectionSecretToRef: { name: orders }
