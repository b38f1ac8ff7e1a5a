apiVersion: containerregistry.azure.m.upbound.io/v1beta1
kind: Registry
metadata: { name: shopimages }
spec:
  forProvider:
    resourceGroupName: shop
    location: West Europe
    sku: Premium
    adminEnabled: true
    retentionPolicyInDays: 14
    quarantinePolicyEnabled: true
    networkRuleSet: [{ defaultAction: Deny, ipRule: [{ action: Allow, ipRange: 203.0.113.0/24 }] }]
    georeplications: [{ location: North Europe, zoneRedundancyEnabled: true }]
---
apiVersion: containerapp.azure.m.upbound.io/v1beta1
kind: Environment
metadata: { name: shop-apps }
spec:
  forProvider:
    resourceGroupName: shop
    location: West Europe
    logAnalyticsWorkspaceIdRef: { name: shop-logs }
    mutualTlsEnabled: true
    workloadProfile: [{ name: large, workloadProfileType: D4, minimumCount: 1, maximumCount: 3 }]
---
apiVersion: containerapp.azure.m.upbound.io/v1beta1
kind: ContainerApp
metadata: { name: storefront }
spec:
  forProvider:
    resourceGroupName: shop
    containerAppEnvironmentIdRef: { name: shop-apps }
    revisionMode: Single
    workloadProfileName: large
    dapr: { appId: storefront, appPort: 80 }
    ingress:
      externalEnabled: true
      targetPort: 80
      trafficWeight: [{ latestRevision: true, percentage: 100 }]
      ipSecurityRestriction: [{ name: office, action: Allow, ipAddressRange: 203.0.113.0/24 }]
      cors: { allowedOrigins: ['https://shop.example'], maxAgeInSeconds: 60 }
    template:
      minReplicas: 1
      httpScaleRule: [{ name: busy, concurrentRequests: '50' }]
      customScaleRule: [{ name: cpu, customRuleType: cpu, metadata: { type: Utilization, value: '70' } }]
      volume: [{ name: cache }]
      container:
        - name: web
          image: registry.invalid/web:1
          cpu: 0.5
          memory: 1Gi
          args: [serve]
          env: [{ name: MODE, value: live }]
          volumeMounts: [{ name: cache, path: /cache }]
          livenessProbe: [{ transport: HTTP, port: 80, path: /live, header: [{ name: X-Probe, value: live }] }]
          readinessProbe: [{ transport: TCP, port: 80 }]
---
apiVersion: web.azure.m.upbound.io/v1beta1
kind: ServicePlan
metadata: { name: shop-plan }
spec:
  forProvider:
    resourceGroupName: shop
    location: West Europe
    osType: Linux
    skuName: P1v3
    workerCount: 2
    perSiteScalingEnabled: true
---
apiVersion: web.azure.m.upbound.io/v1beta1
kind: LinuxWebApp
metadata: { name: shop-web }
spec:
  forProvider:
    resourceGroupName: shop
    location: West Europe
    servicePlanIdRef: { name: shop-plan }
    httpsOnly: true
    ftpPublishBasicAuthenticationEnabled: false
    appSettings: { MODE: live }
    stickySettings: { appSettingNames: [MODE] }
    backup:
      name: nightly
      storageAccountUrlSecretRef: { name: passwords, key: url }
      schedule: { frequencyInterval: 1, frequencyUnit: Day, startTime: '2026-01-01T00:00:00Z' }
    logs: { detailedErrorMessages: true, httpLogs: { fileSystem: { retentionInDays: 7, retentionInMb: 50 } } }
    connectionString: [{ name: orders, type: Custom, valueSecretRef: { name: passwords, key: admin } }]
    siteConfig:
      http2Enabled: true
      healthCheckPath: /live
      healthCheckEvictionTimeInMin: 5
      applicationStack: { javaVersion: '17', javaServer: TOMCAT, javaServerVersion: '10.0' }
      autoHealSetting:
        action: { actionType: Recycle }
        trigger:
          statusCode:
            - { statusCodeRange: '404', count: 9, interval: '00:01:00', path: /cart }
            - { statusCodeRange: 500-599, count: 5, interval: '00:01:00' }
      cors: { allowedOrigins: ['https://shop.example'] }
      ipRestriction:
        [{ name: office, ipAddress: 203.0.113.0/24 }, { name: edge, serviceTag: AzureFrontDoor.Backend, priority: 100 }]
---
apiVersion: web.azure.m.upbound.io/v1beta1
kind: LinuxFunctionApp
metadata: { name: shop-functions }
spec:
  forProvider:
    name: shop-functions
    resourceGroupName: shop
    location: West Europe
    servicePlanIdRef: { name: shop-plan }
    storageAccountNameRef: { name: shopassets }
    storageAccountAccessKeySecretRef: { name: passwords, key: admin }
    appSettings: { MODE: live }
    backup:
      name: nightly
      storageAccountUrlSecretRef: { name: passwords, key: url }
      schedule: { frequencyInterval: 1, frequencyUnit: Day, startTime: '2026-01-01T00:00:00Z' }
    siteConfig: { applicationStack: { pythonVersion: '3.12' } }
