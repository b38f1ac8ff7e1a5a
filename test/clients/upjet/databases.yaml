apiVersion: dbforpostgresql.azure.m.upbound.io/v1beta1
kind: FlexibleServer
metadata: { name: shop-postgres }
spec:
  forProvider:
    resourceGroupName: shop
    location: West Europe
    version: '16'
    skuName: GP_Standard_D2s_v3
    storageMb: 65536
    autoGrowEnabled: true
    backupRetentionDays: 14
    zone: '1'
    administratorLogin: shop
    administratorPasswordSecretRef: { name: passwords, key: admin }
    authentication: { activeDirectoryAuthEnabled: true, tenantId: 11111111-2222-3333-4444-555555555555 }
    highAvailability: { mode: ZoneRedundant, standbyAvailabilityZone: '2' }
    maintenanceWindow: { dayOfWeek: 2, startHour: 3 }
---
apiVersion: dbforpostgresql.azure.m.upbound.io/v1beta1
kind: FlexibleServerDatabase
metadata: { name: ledger }
spec:
  forProvider:
    serverIdRef: { name: shop-postgres }
---
apiVersion: dbforpostgresql.azure.m.upbound.io/v1beta1
kind: FlexibleServerFirewallRule
metadata: { name: postgres-office }
spec:
  forProvider:
    serverIdRef: { name: shop-postgres }
    startIpAddress: 203.0.113.1
    endIpAddress: 203.0.113.9
---
apiVersion: dbformysql.azure.m.upbound.io/v1beta1
kind: FlexibleServer
metadata: { name: shop-mysql }
spec:
  forProvider:
    resourceGroupName: shop
    location: West Europe
    version: 8.0.21
    skuName: B_Standard_B1ms
    administratorLogin: shop
    administratorPasswordSecretRef: { name: passwords, key: admin }
    storage: { sizeGb: 32, iops: 400, autoGrowEnabled: false }
---
apiVersion: dbformysql.azure.m.upbound.io/v1beta1
kind: FlexibleDatabase
metadata: { name: catalog }
spec:
  forProvider:
    resourceGroupName: shop
    serverNameRef: { name: shop-mysql }
    charset: utf8mb4
    collation: utf8mb4_unicode_ci
---
apiVersion: dbformysql.azure.m.upbound.io/v1beta1
kind: FlexibleServerFirewallRule
metadata: { name: mysql-office }
spec:
  forProvider:
    resourceGroupName: shop
    serverNameRef: { name: shop-mysql }
    startIpAddress: 203.0.113.1
    endIpAddress: 203.0.113.9
---
apiVersion: sql.azure.m.upbound.io/v1beta1
kind: MSSQLServer
metadata: { name: shop-sql }
spec:
  forProvider:
    resourceGroupName: shop
    location: West Europe
    version: '12.0'
    administratorLogin: shop
    administratorLoginPasswordSecretRef: { name: passwords, key: admin }
    connectionPolicy: Redirect
    outboundNetworkRestrictionEnabled: true
    azureadAdministrator:
      {
        loginUsername: admins,
        objectId: 11111111-2222-3333-4444-555555555555,
        tenantId: 11111111-2222-3333-4444-555555555555,
      }
---
apiVersion: sql.azure.m.upbound.io/v1beta1
kind: MSSQLFirewallRule
metadata: { name: sql-office }
spec:
  forProvider:
    serverIdRef: { name: shop-sql }
    startIpAddress: 203.0.113.1
    endIpAddress: 203.0.113.9
---
apiVersion: sql.azure.m.upbound.io/v1beta1
kind: MSSQLElasticPool
metadata: { name: pool }
spec:
  forProvider:
    resourceGroupName: shop
    location: West Europe
    serverNameRef: { name: shop-sql }
    maxSizeGb: 50
    licenseType: BasePrice
    sku: { name: GP_Gen5, tier: GeneralPurpose, family: Gen5, capacity: 4 }
    perDatabaseSettings: { minCapacity: 0.25, maxCapacity: 4 }
---
apiVersion: cosmosdb.azure.m.upbound.io/v1beta1
kind: Account
metadata: { name: shop-cosmos }
spec:
  forProvider:
    resourceGroupName: shop
    location: West Europe
    offerType: Standard
    automaticFailoverEnabled: true
    ipRangeFilter: [203.0.113.0/24]
    consistencyPolicy: { consistencyLevel: BoundedStaleness, maxIntervalInSeconds: 300, maxStalenessPrefix: 100000 }
    geoLocation: [{ location: West Europe, failoverPriority: 0 }]
    backup: { type: Periodic, intervalInMinutes: 120, retentionInHours: 16, storageRedundancy: Zone }
    corsRule:
      { allowedHeaders: [a, b], allowedMethods: [GET], allowedOrigins: ['https://shop.example'], exposedHeaders: [c] }
---
apiVersion: cache.azure.m.upbound.io/v1beta1
kind: RedisCache
metadata: { name: shop-redis }
spec:
  forProvider:
    resourceGroupName: shop
    location: West Europe
    skuName: Premium
    family: P
    capacity: 1
    shardCount: 2
    redisConfiguration:
      { maxmemoryPolicy: allkeys-lru, maxmemoryReserved: 200, activeDirectoryAuthenticationEnabled: true }
    patchSchedule: [{ dayOfWeek: Sunday, startHourUtc: 2 }]
---
apiVersion: cache.azure.m.upbound.io/v1beta1
kind: RedisFirewallRule
metadata: { name: office }
spec:
  forProvider:
    resourceGroupName: shop
    redisCacheNameRef: { name: shop-redis }
    startIp: 203.0.113.1
    endIp: 203.0.113.9
