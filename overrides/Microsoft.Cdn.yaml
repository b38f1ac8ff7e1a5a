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
