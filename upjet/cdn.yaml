# yaml-language-server: $schema=schema.json
FrontdoorProfile:
  kind: cdn/Profile
  set: { location: global }
  fields:
    identity: { to: identity, fields: { identityIds: userAssignedIdentities, type: type } }
    logScrubbingRule:
      to: .logScrubbing.scrubbingRules
      set: { selectorMatchOperator: EqualsAny, state: Enabled, /.logScrubbing.state: Enabled }
      each: { matchVariable: matchVariable }
    responseTimeoutSeconds: { to: .originResponseTimeoutSeconds, default: 120 }
    skuName: sku.name
    tags: tags
  status:
    identity: { to: identity, fields: { principalId: principalId, tenantId: tenantId } }
    resourceGuid: .frontDoorId

FrontdoorEndpoint:
  kind: cdn/AfdEndpoint
  parent: cdnFrontdoorProfileId
  set: { location: global }
  fields:
    enabled: &enabled { to: .enabledState, as: enabled, default: true }
    tags: tags
  status:
    hostName: .hostName

FrontdoorOriginGroup:
  kind: cdn/OriginGroup
  parent: cdnFrontdoorProfileId
  fields:
    healthProbe:
      to: .healthProbeSettings
      fields:
        intervalInSeconds: probeIntervalInSeconds
        path: { to: probePath, default: / }
        protocol: probeProtocol
        requestType: { to: probeRequestType, default: HEAD }
    loadBalancing:
      to: .loadBalancingSettings
      fields:
        additionalLatencyInMilliseconds: { to: additionalLatencyInMilliseconds, default: 50 }
        sampleSize: { to: sampleSize, default: 4 }
        successfulSamplesRequired: { to: successfulSamplesRequired, default: 3 }
    restoreTrafficTimeToHealedOrNewEndpointInMinutes:
      { to: .trafficRestorationTimeToHealedOrNewEndpointsInMinutes, default: 10 }
    sessionAffinityEnabled: { to: .sessionAffinityState, as: enabled, default: true }

FrontdoorOrigin:
  kind: cdn/Origin
  parent: cdnFrontdoorOriginGroupId
  fields:
    certificateNameCheckEnabled: .enforceCertificateNameCheck
    enabled: *enabled
    hostName: .hostName
    httpPort: { to: .httpPort, default: 80 }
    httpsPort: { to: .httpsPort, default: 443 }
    originHostHeader: .originHostHeader
    priority: { to: .priority, default: 1 }
    privateLink:
      to: .sharedPrivateLinkResource
      fields:
        location: { to: privateLinkLocation, as: location, ref: storage/StorageAccount, yields: location }
        privateLinkTargetId: { to: privateLink.id, ref: storage/StorageAccount }
        requestMessage: { to: requestMessage, default: Access request for CDN FrontDoor Private Link Origin }
        targetType: groupId
    weight: { to: .weight, default: 500 }

FrontdoorRoute:
  kind: cdn/Route
  parent: cdnFrontdoorEndpointId
  fields:
    cache:
      to: .cacheConfiguration
      fields:
        compressionEnabled: { to: compressionSettings.isCompressionEnabled, default: false }
        contentTypesToCompress: compressionSettings.contentTypesToCompress
        queryStringCachingBehavior: { to: queryStringCachingBehavior, default: IgnoreQueryString }
        queryStrings: { to: queryParameters, join: ',' }
    cdnFrontdoorCustomDomainIds: { to: '.customDomains[*].id', ref: cdn/CustomDomain }
    cdnFrontdoorOriginGroupId: { to: .originGroup.id, ref: cdn/OriginGroup }
    cdnFrontdoorOriginIds: { ignore: it only orders Terraform's work }
    cdnFrontdoorOriginPath: .originPath
    cdnFrontdoorRuleSetIds: { to: '.ruleSets[*].id', ref: cdn/RuleSet }
    enabled: *enabled
    forwardingProtocol: { to: .forwardingProtocol, default: MatchRequest }
    httpsRedirectEnabled: { to: .httpsRedirect, as: enabled, default: true }
    linkToDefaultDomain: { to: .linkToDefaultDomain, as: enabled, default: true }
    patternsToMatch: .patternsToMatch
    supportedProtocols: .supportedProtocols

FrontdoorRuleSet:
  kind: cdn/RuleSet
  parent: cdnFrontdoorProfileId
  fields: {}

FrontdoorCustomDomain:
  kind: cdn/CustomDomain
  parent: cdnFrontdoorProfileId
  fields:
    dnsZoneId: { to: .azureDnsZone.id, ref: network/DnsZone }
    hostName: .hostName
    tls:
      to: .tlsSettings
      fields:
        cdnFrontdoorSecretId: { to: secret.id, ref: cdn/Secret }
        certificateType: { to: certificateType, default: ManagedCertificate }
        cipherSuite:
          fields:
            customCiphers:
              to: customizedCipherSuiteSet
              fields: { tls12: cipherSuiteSetForTls12, tls13: cipherSuiteSetForTls13 }
            type: cipherSuiteSetType
        minimumTlsVersion: minimumTlsVersion
        minimumVersion: { to: minimumTlsVersion, default: TLS12 }
  status:
    expirationDate: .validationProperties.expirationDate
    validationToken: .validationProperties.validationToken
