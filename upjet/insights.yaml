# yaml-language-server: $schema=schema.json
ApplicationInsights:
  kind: insights/Component
  fields:
    applicationType: [kind, .Application_Type]
    dailyDataCapInGb: { refuse: &cap the daily cap is set through an API that has no kind, default: 100 }
    dailyDataCapNotificationsDisabled: { refuse: *cap }
    dailyDataCapNotificationsEnabled: { refuse: *cap, default: true }
    disableIpMasking: .DisableIpMasking
    forceCustomerStorageForProfiler: { to: .ForceCustomerStorageForProfiler, default: false }
    internetIngestionEnabled: { to: .publicNetworkAccessForIngestion, as: enabled, default: true }
    internetQueryEnabled: { to: .publicNetworkAccessForQuery, as: enabled, default: true }
    ipMaskingEnabled: { to: .DisableIpMasking, as: not, default: true }
    localAuthenticationDisabled: .DisableLocalAuth
    localAuthenticationEnabled: { to: .DisableLocalAuth, as: not, default: true }
    location: location
    retentionInDays: { to: .RetentionInDays, default: 90 }
    samplingPercentage: { to: .SamplingPercentage, default: 100 }
    tags: tags
    workspaceId: { to: .WorkspaceResourceId, ref: operationalinsights/Workspace }
  status:
    appId: .AppId

MonitorActionGroup:
  kind: insights/ActionGroup
  fields:
    armRoleReceiver:
      to: .armRoleReceivers
      each:
        <<: &receiver
          name: name
          useCommonAlertSchema: { to: useCommonAlertSchema, default: false }
        roleId: roleId
    automationRunbookReceiver:
      to: .automationRunbookReceivers
      each:
        <<: *receiver
        automationAccountId: { to: automationAccountId, ref: automation/AutomationAccount }
        isGlobalRunbook: isGlobalRunbook
        runbookName: runbookName
        serviceUri: serviceUri
        webhookResourceId: webhookResourceId
    azureAppPushReceiver: { to: .azureAppPushReceivers, each: { emailAddress: emailAddress, name: name } }
    azureFunctionReceiver:
      to: .azureFunctionReceivers
      each:
        <<: *receiver
        functionAppResourceId: { to: functionAppResourceId, ref: web/Site }
        functionName: functionName
        httpTriggerUrl: httpTriggerUrl
    emailReceiver: { to: .emailReceivers, each: { <<: *receiver, emailAddress: emailAddress } }
    enabled: { to: .enabled, default: true }
    eventHubReceiver:
      to: .eventHubReceivers
      each:
        <<: *receiver
        eventHubName: eventHubName
        eventHubNamespace: eventHubNameSpace
        subscriptionId: { to: subscriptionId, defaultFrom: $subscription }
        tenantId: { to: tenantId, defaultFrom: $tenant }
    itsmReceiver:
      to: .itsmReceivers
      each:
        connectionId: connectionId
        name: name
        region: { to: region, as: location }
        ticketConfiguration: ticketConfiguration
        workspaceId: workspaceId
    location: { to: location, default: global }
    logicAppReceiver:
      to: .logicAppReceivers
      each: { <<: *receiver, callbackUrl: callbackUrl, resourceId: { to: resourceId, ref: logic/Workflow } }
    shortName: .groupShortName
    smsReceiver: { to: .smsReceivers, each: &phone { countryCode: countryCode, name: name, phoneNumber: phoneNumber } }
    tags: tags
    voiceReceiver: { to: .voiceReceivers, each: *phone }
    webhookReceiver:
      to: .webhookReceivers
      each:
        <<: *receiver
        aadAuth:
          set: { useAadAuth: true }
          fields:
            identifierUri: identifierUri
            objectId: objectId
            tenantId: { to: tenantId, defaultFrom: $tenant }
        serviceUri: serviceUri

MonitorDiagnosticSetting:
  kind: insights/DiagnosticSetting
  parent: targetResourceId
  parentKind: keyvault/Vault
  name: '{name}'
  fields:
    enabledLog:
      to: .logs
      set: { enabled: true }
      each:
        category: category
        categoryGroup: categoryGroup
        retentionPolicy: &retention
          to: retentionPolicy
          fields: { days: { to: days, default: 0 }, enabled: enabled }
    enabledMetric: { to: .metrics, set: { enabled: true }, each: { category: category } }
    eventhubAuthorizationRuleId: { to: .eventHubAuthorizationRuleId, ref: eventhub/AuthorizationRule }
    eventhubName: { to: .eventHubName, ref: eventhub/EventHub, yields: name }
    logAnalyticsDestinationType: .logAnalyticsDestinationType
    logAnalyticsWorkspaceId: { to: .workspaceId, ref: operationalinsights/Workspace }
    metric:
      to: .metrics
      # upjet fills in whichever of the two the manifest lacks.
      unless: enabledMetric
      each: { category: category, enabled: { to: enabled, default: true }, retentionPolicy: *retention }
    partnerSolutionId: .marketplacePartnerId
    storageAccountId: .storageAccountId

MonitorMetricAlert:
  kind: insights/MetricAlert
  set:
    location: global
    .criteria[odata.type]: Microsoft.Azure.Monitor.MultipleResourceMultipleMetricCriteria
  fields:
    action: { to: .actions, each: { actionGroupId: actionGroupId, webhookProperties: webHookProperties } }
    applicationInsightsWebTestLocationAvailabilityCriteria:
      to: .criteria
      set: { '[odata.type]': Microsoft.Azure.Monitor.WebtestLocationAvailabilityCriteria }
      fields:
        componentId: { to: componentId, ref: insights/Component }
        failedLocationCount: failedLocationCount
        webTestId: { to: webTestId, ref: insights/WebTest }
    autoMitigate: { to: .autoMitigate, default: true }
    criteria:
      to: .criteria.allOf
      set: { name: 'Metric{$position}', criterionType: StaticThresholdCriterion }
      each:
        <<: &criterion
          aggregation: timeAggregation
          dimension: { to: dimensions, each: { name: name, operator: operator, values: values } }
          metricName: metricName
          metricNamespace: metricNamespace
          operator: operator
          skipMetricValidation: { to: skipMetricValidation, default: false }
        threshold: threshold
    description: .description
    dynamicCriteria:
      to: .criteria.allOf
      set: { name: Metric1, criterionType: DynamicThresholdCriterion }
      each:
        <<: *criterion
        alertSensitivity: alertSensitivity
        evaluationFailureCount: { to: failingPeriods.minFailingPeriodsToAlert, default: 4 }
        evaluationTotalCount: { to: failingPeriods.numberOfEvaluationPeriods, default: 4 }
        ignoreDataBefore: ignoreDataBefore
    enabled: { to: .enabled, default: true }
    frequency: { to: .evaluationFrequency, default: PT1M }
    scopes: { to: .scopes, ref: storage/StorageAccount }
    severity: { to: .severity, default: 3 }
    tags: tags
    targetResourceLocation: { to: .targetResourceRegion, as: location }
    targetResourceType: .targetResourceType
    windowSize: { to: .windowSize, default: PT5M }
