apiVersion: azure.m.upbound.io/v1beta1
kind: ResourceGroup
metadata: { name: spare }
spec:
  forProvider:
    location: West Europe
    tags: { team: shop }
---
apiVersion: v1
kind: Secret
metadata: { name: passwords }
stringData: { admin: Not-a-real-1, url: 'https://example.invalid/backups' }
---
apiVersion: managedidentity.azure.m.upbound.io/v1beta1
kind: UserAssignedIdentity
metadata: { name: shop-identity }
spec:
  forProvider:
    name: shop-identity
    resourceGroupName: shop
    location: West Europe
    tags: { team: shop }
---
apiVersion: managedidentity.azure.m.upbound.io/v1beta1
kind: FederatedIdentityCredential
metadata: { name: deploys }
spec:
  forProvider:
    parentIdRef: { name: shop-identity }
    resourceGroupName: shop
    audience: [api://AzureADTokenExchange]
    issuer: https://issuer.invalid
    subject: system:serviceaccount:shop:deploy
---
apiVersion: authorization.azure.m.upbound.io/v1beta1
kind: RoleAssignment
metadata: { name: reads }
spec:
  forProvider:
    name: 99999999-2222-3333-4444-555555555555
    scope: /subscriptions/SUBSCRIPTION
    roleDefinitionName: Reader
    principalId: 11111111-2222-3333-4444-555555555555
    principalType: ServicePrincipal
    description: reads
---
apiVersion: keyvault.azure.m.upbound.io/v1beta1
kind: Vault
metadata: { name: shop-vault }
spec:
  forProvider:
    resourceGroupName: shop
    location: West Europe
    tags: { team: shop }
    tenantId: 11111111-2222-3333-4444-555555555555
    skuName: premium
    softDeleteRetentionDays: 14
    enabledForDeployment: true
    publicNetworkAccessEnabled: false
    networkAcls: { bypass: None, defaultAction: Deny, ipRules: [203.0.113.0/24] }
    accessPolicy:
      - {
          tenantId: 11111111-2222-3333-4444-555555555555,
          objectId: 11111111-2222-3333-4444-555555555555,
          keyPermissions: [Get],
          secretPermissions: [Get, List],
        }
