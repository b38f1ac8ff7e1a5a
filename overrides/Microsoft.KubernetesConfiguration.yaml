# yaml-language-server: $schema=schema.json

Microsoft.KubernetesConfiguration/extensions:
  immutable: [properties.extensionType]
  unshown: [properties.configurationProtectedSettings, identity]
  # A PATCH keeps the protected settings, which no read shows.
  patch:
    [
      properties.autoUpgradeMinorVersion,
      properties.releaseTrain,
      properties.version,
      properties.configurationSettings,
      properties.configurationProtectedSettings,
    ]
  notSentBack:
    - { paths: [properties.version], when: { path: properties.autoUpgradeMinorVersion, is: [true] } }
  source:
    - '@azure/arm-kubernetesconfiguration 6.1.0'
    - recorded traffic of Azure/azure-cli-extensions
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/0849d58a6becb3c9bae24b01a595d9aeafdb0cce/website/docs/r/kubernetes_cluster_extension.html.markdown

Microsoft.KubernetesConfiguration/fluxConfigurations:
  secret: [clientCertificate]
  unshown: [properties.configurationProtectedSettings]
  readiness:
    path: properties.complianceState
    usable: [Compliant, Suspended]
    advice: see properties.statuses for the source or kustomization that Flux has not applied
  source: ['@azure/arm-kubernetesconfiguration 6.1.0']
