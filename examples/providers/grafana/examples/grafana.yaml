apiVersion: resources.grafana.example.org/v1beta1
kind: ResourceGroup
metadata:
  name: dashboards
spec:
  forProvider:
    location: westeurope
---
apiVersion: dashboard.grafana.example.org/v1beta1
kind: Grafana
metadata:
  name: shop
spec:
  forProvider:
    resourceGroupNameRef: { name: dashboards }
    location: westeurope
    sku: { name: Standard }
    tags: { app: shop }
