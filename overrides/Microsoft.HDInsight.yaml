# yaml-language-server: $schema=schema.json

Microsoft.HDInsight/clusters:
  unshown: [properties.clusterDefinition.configurations]
  source:
    - recorded traffic of yahyaalaidyaboyaser/azure-cli

Microsoft.HDInsight/clusters/extensions:
  absentWhen: [{ path: clusterMonitoringEnabled, is: [false] }]
  source:
    - recorded traffic of yahyaalaidyaboyaser/azure-cli

Microsoft.HDInsight/clusters/privateEndpointConnections:
  errors:
    - { status: 400, message: does not contain a Private Endpoint Connection, class: notFound }
  source:
    - recorded traffic of yahyaalaidyaboyaser/azure-cli
