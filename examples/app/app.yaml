# A public site, and an API with a database, blobs and a queue.
apiVersion: compose.arm.crossplane.io/v1beta1
kind: App
metadata:
  name: shop
spec:
  location: westeurope
  # Some Azure names are unique in all of Azure, so choose your own text here. Never change it afterwards.
  nameSalt: example
  resources:
    web:
      type: host.containerapp
      ingress: external
      uses: [api, images]
      access: { images: read }
    api:
      type: host.containerapp
      uses: [orders, images, jobs]
      env: { LOG_LEVEL: info }
    orders:
      type: db.postgres
    images:
      type: storage
      containers: [products]
    jobs:
      type: messaging.servicebus
      queues: [receipts]
      deleteData: true
