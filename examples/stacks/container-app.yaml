# An app that reads a generated secret from Key Vault, as its own identity.
apiVersion: resources.arm.m.crossplane.io/v1beta1
kind: ResourceGroup
metadata:
  name: web
spec:
  forProvider:
    location: westeurope
---
apiVersion: managedidentity.arm.m.crossplane.io/v1beta1
kind: UserAssignedIdentity
metadata:
  name: web
spec:
  forProvider:
    resourceGroupNameRef: { name: web }
    location: westeurope
---
apiVersion: keyvault.arm.m.crossplane.io/v1beta1
kind: Vault
metadata:
  name: web
  annotations:
    # This name is unique in all of Azure, so choose your own.
    crossplane.io/external-name: armature-web
spec:
  forProvider:
    resourceGroupNameRef: { name: web }
    location: westeurope
    properties:
      sku: { family: A, name: standard }
      enableRbacAuthorization: true
  valuesFrom:
    - path: properties.tenantId
      resourceRef:
        apiVersion: managedidentity.arm.m.crossplane.io/v1beta1
        kind: UserAssignedIdentity
        name: web
      fieldPath: status.atProvider.properties.tenantId
---
apiVersion: keyvault.arm.m.crossplane.io/v1beta1
kind: Secret
metadata:
  name: session-key
spec:
  forProvider:
    parentIdRef: { name: web }
    properties:
      valueSecretRef: { name: web-session, key: key, generate: true }
---
apiVersion: authorization.arm.m.crossplane.io/v1beta1
kind: RoleAssignment
metadata:
  name: web-reads-secrets
spec:
  forProvider:
    parentIdRef:
      apiVersion: keyvault.arm.m.crossplane.io/v1beta1
      kind: Vault
      name: web
    properties:
      roleDefinitionName: Key Vault Secrets User
      principalType: ServicePrincipal
  valuesFrom:
    - path: properties.principalId
      resourceRef:
        apiVersion: managedidentity.arm.m.crossplane.io/v1beta1
        kind: UserAssignedIdentity
        name: web
      fieldPath: status.atProvider.properties.principalId
---
apiVersion: app.arm.m.crossplane.io/v1beta1
kind: ManagedEnvironment
metadata:
  name: web
spec:
  forProvider:
    resourceGroupNameRef: { name: web }
    location: westeurope
    properties:
      workloadProfiles:
        - { name: Consumption, workloadProfileType: Consumption }
---
apiVersion: app.arm.m.crossplane.io/v1beta1
kind: ContainerApp
metadata:
  name: web
spec:
  forProvider:
    resourceGroupNameRef: { name: web }
    location: westeurope
    identity:
      type: UserAssigned
      userAssignedIdentitiesRefs:
        - name: web
    properties:
      environmentIdRef: { name: web }
      configuration:
        ingress: { external: true, targetPort: 80 }
        secrets:
          - name: session-key
      template:
        containers:
          - name: web
            image: mcr.microsoft.com/k8se/quickstart:latest
            resources: { cpu: 0.25, memory: 0.5Gi }
            env:
              - { name: SESSION_KEY, secretRef: session-key }
  valuesFrom:
    - path: properties.configuration.secrets[name=session-key].keyVaultUrl
      resourceRef:
        apiVersion: keyvault.arm.m.crossplane.io/v1beta1
        kind: Secret
        name: session-key
      fieldPath: status.atProvider.properties.secretUri
    - path: properties.configuration.secrets[name=session-key].identity
      resourceRef:
        apiVersion: managedidentity.arm.m.crossplane.io/v1beta1
        kind: UserAssignedIdentity
        name: web
