# yaml-language-server: $schema=schema.json

Microsoft.Cdn/profiles:
  immutable: [sku.name]
  patch: [identity, tags, properties.originResponseTimeoutSeconds, properties.logScrubbing]
  source:
    - '@azure/arm-cdn 9.1.0'
    - https://github.com/pulumi/pulumi-azure-native/blob/1b7112af33c62b247daed1028686bf279f4d5e69/provider/pkg/gen/replacement.go

Microsoft.Cdn/profiles/afdEndpoints:
  patch: [tags, properties.enabledState]
  source: ['@azure/arm-cdn 9.1.0']

Microsoft.Cdn/profiles/afdEndpoints/routes:
  refs:
    {
      originGroup.id: Microsoft.Cdn/profiles/originGroups,
      'customDomains[*].id': Microsoft.Cdn/profiles/customDomains,
      'ruleSets[*].id': Microsoft.Cdn/profiles/ruleSets,
    }
  patch:
    - properties.customDomains
    - properties.originGroup
    - properties.originPath
    - properties.ruleSets
    - properties.supportedProtocols
    - properties.patternsToMatch
    - properties.cacheConfiguration
    - properties.forwardingProtocol
    - properties.linkToDefaultDomain
    - properties.httpsRedirect
    - properties.enabledState
  errors:
    - { message: at least one enabled origin, class: wait }
  source:
    - '@azure/arm-cdn 9.1.0'
    - https://github.com/Azure/bicep-types-az/issues/1923

Microsoft.Cdn/profiles/customDomains:
  patch: [properties.tlsSettings, properties.azureDnsZone, properties.preValidatedCustomDomainResourceId]
  # A domain goes on serving while its certificate waits for revalidation.
  readiness:
    path: properties.domainValidationState
    usable: [Approved, PendingRevalidation]
    advice: publish properties.validationProperties.validationToken in the domain's _dnsauth TXT record
  source: ['@azure/arm-cdn 9.1.0']

Microsoft.Cdn/profiles/endpoints:
  embeddedChildren: [properties.origins, properties.originGroups]
  readiness:
    path: properties.resourceState
    usable: [Running]
    busy: [Creating, Starting, Stopping, Deleting]
    advice: start it with `az cdn endpoint start`
  patch:
    [
      tags,
      properties.originPath,
      properties.originHostHeader,
      properties.contentTypesToCompress,
      properties.isCompressionEnabled,
      properties.isHttpAllowed,
      properties.isHttpsAllowed,
      properties.queryStringCachingBehavior,
      properties.optimizationType,
      properties.probePath,
      properties.geoFilters,
      properties.defaultOriginGroup,
      properties.deliveryPolicy,
      properties.webApplicationFirewallPolicyLink,
    ]
  source:
    - '@azure/arm-cdn 9.1.0'
    - https://github.com/pulumi/pulumi-azure-native/issues/1907

Microsoft.Cdn/profiles/endpoints/origins:
  patch:
    [
      properties.hostName,
      properties.httpPort,
      properties.httpsPort,
      properties.originHostHeader,
      properties.priority,
      properties.weight,
      properties.enabled,
    ]
  source:
    - '@azure/arm-cdn 9.1.0'
    - https://github.com/pulumi/pulumi-azure-native/issues/1907

Microsoft.Cdn/profiles/originGroups:
  patch:
    - properties.loadBalancingSettings
    - properties.healthProbeSettings
    - properties.trafficRestorationTimeToHealedOrNewEndpointsInMinutes
    - properties.sessionAffinityState
  source:
    - '@azure/arm-cdn 9.1.0'

Microsoft.Cdn/profiles/originGroups/origins:
  kind: Origin
  patch:
    - properties.azureOrigin
    - properties.hostName
    - properties.httpPort
    - properties.httpsPort
    - properties.originHostHeader
    - properties.priority
    - properties.weight
    - properties.sharedPrivateLinkResource
    - properties.enabledState
    - properties.enforceCertificateNameCheck
  errors:
    - { message: Cannot disable or delete the last origin, class: wait }
  source:
    - '@azure/arm-cdn 9.1.0'
    - https://github.com/hashicorp/terraform-provider-azurerm/issues/27652

Microsoft.Cdn/profiles/securityPolicies:
  refs: { wafPolicy.id: Microsoft.Network/FrontDoorWebApplicationFirewallPolicies }
