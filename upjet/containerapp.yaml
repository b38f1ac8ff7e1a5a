# yaml-language-server: $schema=schema.json
Environment:
  kind: app/ManagedEnvironment
  fields:
    daprApplicationInsightsConnectionString: .daprAIConnectionString
    identity: { to: identity, fields: { identityIds: userAssignedIdentities, type: type } }
    infrastructureResourceGroupName: .infrastructureResourceGroup
    infrastructureSubnetId: .vnetConfiguration.infrastructureSubnetId
    internalLoadBalancerEnabled: { to: .vnetConfiguration.internal, default: false, when: infrastructureSubnetId }
    location: location
    logAnalyticsWorkspaceId:
      - to: .appLogsConfiguration.logAnalyticsConfiguration.customerId
        ref: operationalinsights/Workspace
        reads: .customerId
        set: { .appLogsConfiguration.destination: log-analytics }
      - to: .appLogsConfiguration.logAnalyticsConfiguration.sharedKey
        ref: operationalinsights/Workspace
        readsSecret: password
    logsDestination: .appLogsConfiguration.destination
    mutualTlsEnabled:
      - { to: .peerAuthentication.mtls.enabled, default: false }
      - { to: .peerTrafficConfiguration.encryption.enabled, default: false }
    publicNetworkAccess: .publicNetworkAccess
    tags: tags
    workloadProfile:
      - to: .workloadProfiles
        each:
          maximumCount: { to: maximumCount, unless: &consumption { workloadProfileType: /^Consumption/ } }
          minimumCount: { to: minimumCount, unless: *consumption }
          name: name
          workloadProfileType: workloadProfileType
      # Azure adds this one to any others, and azurerm lets it be.
      - when: workloadProfile
        set: { '.workloadProfiles[name=Consumption].workloadProfileType': Consumption }
    zoneRedundancyEnabled: { to: .zoneRedundant, default: false }
  status:
    customDomainVerificationId: .customDomainConfiguration.customDomainVerificationId
    defaultDomain: .defaultDomain
    dockerBridgeCidr: .vnetConfiguration.dockerBridgeCidr
    platformReservedCidr: .vnetConfiguration.platformReservedCidr
    platformReservedDnsIpAddress: .vnetConfiguration.platformReservedDnsIP
    staticIpAddress: .staticIp

ContainerApp:
  kind: app/ContainerApp
  fields:
    containerAppEnvironmentId:
      - .managedEnvironmentId
      - { to: location, ref: app/ManagedEnvironment, reads: location }
    dapr:
      to: .configuration.dapr
      set: { enabled: true }
      fields: { appId: appId, appPort: appPort, appProtocol: { to: appProtocol, default: http } }
    identity: { to: identity, fields: { identityIds: userAssignedIdentities, type: type } }
    ingress:
      to: .configuration.ingress
      fields:
        allowInsecureConnections: { to: allowInsecure, default: false }
        clientCertificateMode: clientCertificateMode
        cors:
          to: corsPolicy
          fields:
            allowCredentialsEnabled: { to: allowCredentials, default: false }
            allowedHeaders: allowedHeaders
            allowedMethods: allowedMethods
            allowedOrigins: allowedOrigins
            exposedHeaders: exposeHeaders
            maxAgeInSeconds: maxAge
        exposedPort: exposedPort
        externalEnabled: { to: external, default: false }
        ipSecurityRestriction:
          to: ipSecurityRestrictions
          each: { action: action, description: description, ipAddressRange: ipAddressRange, name: name }
        targetPort: targetPort
        trafficWeight:
          to: traffic
          each:
            label: label
            latestRevision: { to: latestRevision, default: false }
            percentage: weight
            revisionSuffix: { to: revisionName, format: '{$name}--{}', unless: latestRevision }
        transport: { to: transport, default: auto }
    maxInactiveRevisions: { to: .configuration.maxInactiveRevisions, default: 0 }
    registry:
      to: .configuration.registries
      each:
        identity: { to: identity, ref: managedidentity/UserAssignedIdentity }
        passwordSecretName: passwordSecretRef
        server: server
        username: username
    revisionMode: .configuration.activeRevisionsMode
    secret:
      to: .configuration.secrets
      each:
        identity: { to: identity, ref: managedidentity/UserAssignedIdentity }
        keyVaultSecretId: { to: keyVaultUrl, ref: keyvault/Secret, yields: .secretUriWithVersion }
        name: name
        value: value
    tags: tags
    template:
      to: .template
      fields:
        azureQueueScaleRule:
          to: scale.rules
          each:
            authentication:
              to: azureQueue.auth
              each: &authentication { secretName: secretRef, triggerParameter: triggerParameter }
            name: name
            queueLength: azureQueue.queueLength
            queueName: azureQueue.queueName
        container:
          to: containers
          each:
            <<: &container
              args: args
              command: command
              cpu: resources.cpu
              env: { to: env, each: { name: name, secretName: secretRef, value: { to: value, unless: secretName } } }
              image: image
              memory: resources.memory
              name: name
              volumeMounts: { to: volumeMounts, each: { name: volumeName, path: mountPath, subPath: subPath } }
            livenessProbe:
              to: probes
              set: { type: Liveness }
              each:
                <<: &probe
                  failureCountThreshold: { to: failureThreshold, default: 3 }
                  header:
                    {
                      to: httpGet.httpHeaders,
                      unless: &tcp { transport: /^(TCP|tcp)$/ },
                      each: { name: name, value: value },
                    }
                  host: [{ to: httpGet.host, unless: *tcp }, { to: tcpSocket.host, when: *tcp }]
                  initialDelay: { to: initialDelaySeconds, rename: { 0: null } }
                  intervalSeconds: { to: periodSeconds, default: 10 }
                  path: { to: httpGet.path, unless: *tcp }
                  port: [{ to: httpGet.port, unless: *tcp }, { to: tcpSocket.port, when: *tcp }]
                  timeout: { to: timeoutSeconds, default: 1 }
                  transport: { to: httpGet.scheme, unless: *tcp }
                initialDelay: { to: initialDelaySeconds, default: 1 }
            readinessProbe:
              to: probes
              set: { type: Readiness }
              each: { <<: *probe, successCountThreshold: { to: successThreshold, default: 3 } }
            startupProbe: { to: probes, set: { type: Startup }, each: *probe }
        cooldownPeriodInSeconds: { to: scale.cooldownPeriod, default: 300 }
        customScaleRule:
          to: scale.rules
          each:
            authentication: { to: custom.auth, each: *authentication }
            customRuleType: custom.type
            identityId: { to: custom.identity, ref: managedidentity/UserAssignedIdentity }
            metadata: custom.metadata
            name: name
        httpScaleRule:
          to: scale.rules
          each:
            authentication: { to: http.auth, each: *authentication }
            concurrentRequests: http.metadata.concurrentRequests
            name: name
        initContainer: { to: initContainers, each: *container }
        maxReplicas: { to: scale.maxReplicas, default: 10 }
        minReplicas: scale.minReplicas
        pollingIntervalInSeconds: { to: scale.pollingInterval, default: 30 }
        revisionSuffix: revisionSuffix
        tcpScaleRule:
          to: scale.rules
          each:
            authentication: { to: tcp.auth, each: *authentication }
            concurrentRequests: tcp.metadata.concurrentRequests
            name: name
        terminationGracePeriodSeconds: { to: terminationGracePeriodSeconds, rename: { 0: null } }
        volume:
          to: volumes
          each:
            mountOptions: mountOptions
            name: name
            storageName: storageName
            storageType: { to: storageType, default: EmptyDir }
    workloadProfileName: .workloadProfileName
  status:
    identity: { to: identity, fields: { principalId: principalId, tenantId: tenantId } }
    ingress: { fields: { fqdn: .configuration.ingress.fqdn } }
    latestRevisionFqdn: .latestRevisionFqdn
    latestRevisionName: .latestRevisionName
    location: location
    outboundIpAddresses: .outboundIpAddresses
