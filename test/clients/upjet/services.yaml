apiVersion: appconfiguration.azure.m.upbound.io/v1beta1
kind: Configuration
metadata: { name: shop-settings }
spec:
  forProvider:
    resourceGroupName: shop
    location: West Europe
    sku: standard
    localAuthEnabled: false
    softDeleteRetentionDays: 3
    publicNetworkAccess: Disabled
    replica: [{ name: north, location: North Europe }]
---
apiVersion: search.azure.m.upbound.io/v1beta1
kind: Service
metadata: { name: shop-search }
spec:
  forProvider:
    resourceGroupName: shop
    location: West Europe
    sku: standard
    replicaCount: 2
    semanticSearchSku: free
    authenticationFailureMode: http403
    allowedIps: [203.0.113.0/24]
---
apiVersion: cognitiveservices.azure.m.upbound.io/v1beta1
kind: Account
metadata: { name: shop-ai }
spec:
  forProvider:
    resourceGroupName: shop
    location: West Europe
    kind: OpenAI
    skuName: S0
    customSubdomainName: shop-ai
    outboundNetworkAccessRestricted: true
    fqdns: [shop.example]
    networkAcls: { defaultAction: Deny, ipRules: [203.0.113.0/24] }
---
apiVersion: cognitiveservices.azure.m.upbound.io/v1beta1
kind: Deployment
metadata: { name: chat }
spec:
  forProvider:
    cognitiveAccountIdRef: { name: shop-ai }
    model: { format: OpenAI, name: gpt-4o, version: '2024-11-20' }
    sku: { name: GlobalStandard, capacity: 10 }
---
apiVersion: datafactory.azure.m.upbound.io/v1beta1
kind: Factory
metadata: { name: shop-factory }
spec:
  forProvider:
    resourceGroupName: shop
    location: West Europe
    publicNetworkEnabled: false
    managedVirtualNetworkEnabled: true
    identity: { type: SystemAssigned }
    globalParameter: [{ name: mode, type: String, value: live }]
---
apiVersion: databricks.azure.m.upbound.io/v1beta1
kind: Workspace
metadata: { name: shop-bricks }
spec:
  forProvider:
    resourceGroupName: shop
    location: West Europe
    sku: premium
    infrastructureEncryptionEnabled: true
    customParameters: { storageAccountSkuName: Standard_LRS }
---
apiVersion: cdn.azure.m.upbound.io/v1beta1
kind: FrontdoorProfile
metadata: { name: shop-edge }
spec:
  forProvider:
    resourceGroupName: shop
    skuName: Premium_AzureFrontDoor
    responseTimeoutSeconds: 60
    logScrubbingRule: [{ matchVariable: RequestIPAddress }]
---
apiVersion: cdn.azure.m.upbound.io/v1beta1
kind: FrontdoorEndpoint
metadata: { name: shop-front }
spec:
  forProvider:
    cdnFrontdoorProfileIdRef: { name: shop-edge }
    enabled: false
    tags: { team: shop }
---
apiVersion: cdn.azure.m.upbound.io/v1beta1
kind: FrontdoorOriginGroup
metadata: { name: backends }
spec:
  forProvider:
    cdnFrontdoorProfileIdRef: { name: shop-edge }
    loadBalancing: { sampleSize: 8 }
    healthProbe: { protocol: Https, intervalInSeconds: 60 }
---
apiVersion: cdn.azure.m.upbound.io/v1beta1
kind: FrontdoorOrigin
metadata: { name: backend }
spec:
  forProvider:
    cdnFrontdoorOriginGroupIdRef: { name: backends }
    hostName: shop.example
    certificateNameCheckEnabled: true
    enabled: true
    priority: 2
---
apiVersion: cdn.azure.m.upbound.io/v1beta1
kind: FrontdoorRoute
metadata: { name: all }
spec:
  forProvider:
    cdnFrontdoorEndpointIdRef: { name: shop-front }
    cdnFrontdoorOriginGroupIdRef: { name: backends }
    cdnFrontdoorOriginIdsRefs: [{ name: backend }]
    patternsToMatch: [/*]
    supportedProtocols: [Http, Https]
    cache: { queryStringCachingBehavior: IgnoreSpecifiedQueryStrings, queryStrings: [a, b] }
