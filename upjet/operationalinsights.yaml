# yaml-language-server: $schema=schema.json
Workspace:
  kind: operationalinsights/Workspace
  fields:
    allowResourceOnlyPermissions: { to: .features.enableLogAccessUsingOnlyResourcePermissions, default: true }
    cmkForQueryForced: .forceCmkForQuery
    dailyQuotaGb: { to: .workspaceCapping.dailyQuotaGb, default: -1 }
    dataCollectionRuleId: .defaultDataCollectionRuleResourceId
    identity: { to: identity, fields: { identityIds: userAssignedIdentities, type: type } }
    immediateDataPurgeOn30DaysEnabled: .features.immediatePurgeDataOn30Days
    internetIngestionEnabled: { to: .publicNetworkAccessForIngestion, as: enabled, default: true }
    internetQueryEnabled: { to: .publicNetworkAccessForQuery, as: enabled, default: true }
    localAuthenticationDisabled: .features.disableLocalAuth
    localAuthenticationEnabled: { to: .features.disableLocalAuth, as: not }
    location: location
    reservationCapacityInGbPerDay: { to: .sku.capacityReservationLevel, rename: { 0: null } }
    retentionInDays: .retentionInDays
    sku: { to: .sku.name, initial: PerGB2018 }
    tags: tags
  status:
    identity: { to: identity, fields: { principalId: principalId, tenantId: tenantId } }
    workspaceId: .customerId
