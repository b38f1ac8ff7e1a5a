apiVersion: operationalinsights.azure.m.upbound.io/v1beta1
kind: Workspace
metadata: { name: shop-logs }
spec:
  forProvider:
    resourceGroupName: shop
    location: West Europe
    tags: { team: shop }
    sku: PerGB2018
    retentionInDays: 60
    dailyQuotaGb: 5
    internetQueryEnabled: false
---
apiVersion: insights.azure.m.upbound.io/v1beta1
kind: MonitorActionGroup
metadata: { name: on-call }
spec:
  forProvider:
    resourceGroupName: shop
    shortName: oncall
    emailReceiver: [{ name: team, emailAddress: team@example.com, useCommonAlertSchema: true }]
    smsReceiver: [{ name: phone, countryCode: '1', phoneNumber: '5555550100' }]
    armRoleReceiver: [{ name: owners, roleId: 11111111-2222-3333-4444-555555555555 }]
    webhookReceiver:
      - {
          name: pager,
          serviceUri: 'https://example.invalid/page',
          aadAuth: { objectId: 11111111-2222-3333-4444-555555555555 },
        }
---
apiVersion: insights.azure.m.upbound.io/v1beta1
kind: MonitorDiagnosticSetting
metadata: { name: audit }
spec:
  forProvider:
    name: audit
    targetResourceId: /subscriptions/SUBSCRIPTION
    storageAccountIdRef: { name: shopassets }
    enabledLog: [{ categoryGroup: audit }]
    enabledMetric: [{ category: AllMetrics }]
