apiVersion: compose.arm.crossplane.io/v1beta1
kind: App
metadata: { name: shop, namespace: shop }
spec:
  location: westeurope
  resources:
    api:
      type: host.containerapp
      port: 80
      uses: [files]
    files: { type: storage, sku: Standard_LRS, containers: [uploads] }
