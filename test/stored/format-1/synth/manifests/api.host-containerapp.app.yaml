# Written by armature synth, which keeps your edits and comments.
apiVersion: app.arm.m.crossplane.io/v1beta1
kind: ContainerApp
metadata:
  name: shop.api.host-containerapp.app
  namespace: shop
  labels:
    armature.crossplane.io/app: shop
    armature.crossplane.io/entry: api
  annotations:
    crossplane.io/external-name: ca-shop-api-h2p0bule
spec:
  forProvider:
    resourceGroupNameRef:
      name: shop.group
    location: westeurope
    identity:
      type: UserAssigned
      userAssignedIdentitiesRefs:
        - apiVersion: managedidentity.arm.m.crossplane.io/v1beta1
          kind: UserAssignedIdentity
          name: shop.api.host-containerapp.identity
    properties:
      environmentIdRef:
        apiVersion: app.arm.m.crossplane.io/v1beta1
        kind: ManagedEnvironment
        name: shop.environment
      workloadProfileName: Consumption
      configuration:
        ingress:
          external: false
          targetPort: 80
          allowInsecure: false
      template:
        containers:
          - name: main
            image: mcr.microsoft.com/k8se/quickstart:latest
            resources:
              cpu: 0.5
              memory: 1Gi
            env:
              - name: AZURE_CLIENT_ID
              - name: AZURE_STORAGE_ACCOUNT_NAME
              - name: AZURE_STORAGE_BLOB_ENDPOINT
              - name: FILES_URL
              - name: PORT
                value: "80"
        scale:
          minReplicas: 1
          maxReplicas: 30 # edited by hand
  valuesFrom:
    - path: properties.template.containers[name=main].env[name=AZURE_CLIENT_ID].value
      resourceRef:
        apiVersion: managedidentity.arm.m.crossplane.io/v1beta1
        kind: UserAssignedIdentity
        name: shop.api.host-containerapp.identity
      fieldPath: status.atProvider.properties.clientId
    - path: properties.template.containers[name=main].env[name=AZURE_STORAGE_ACCOUNT_NAME].value
      resourceRef:
        apiVersion: storage.arm.m.crossplane.io/v1beta1
        kind: StorageAccount
        name: shop.files.storage.account
      fieldPath: status.atProvider.name
    - path: properties.template.containers[name=main].env[name=AZURE_STORAGE_BLOB_ENDPOINT].value
      resourceRef:
        apiVersion: storage.arm.m.crossplane.io/v1beta1
        kind: StorageAccount
        name: shop.files.storage.account
      fieldPath: status.atProvider.properties.primaryEndpoints.blob
    - path: properties.template.containers[name=main].env[name=FILES_URL].value
      resourceRef:
        apiVersion: storage.arm.m.crossplane.io/v1beta1
        kind: StorageAccount
        name: shop.files.storage.account
      fieldPath: status.atProvider.properties.primaryEndpoints.blob
