# yaml-language-server: $schema=schema.json

Microsoft.Kusto/clusters:
  secret: [virtualClusterGraduationProperties]
  readiness:
    path: properties.state
    usable: [Running, Updating]
    busy: [Creating, Updating, Starting, Stopping, Deleting]
    advice: an idle cluster stops by itself unless enableAutoStop is false, and has to be started
  moving:
    - { paths: [sku.capacity], when: { path: properties.optimizedAutoscale.isEnabled, is: [true] } }
  source:
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/013f8a9fb8830a677b7d3fe9d455ad0da6ab695d/internal/services/kusto/kusto_cluster_resource.go
    - &stopped https://github.com/Azure/azure-service-operator/issues/4933

Microsoft.Kusto/clusters/databases:
  errors: &errors
    - { status: 400, message: resource is in state 'Stopped', class: wait, advice: Start the cluster }
    - { status: 400, message: while resource is in state, class: wait }
  source:
    - *stopped

Microsoft.Kusto/clusters/databases/dataConnections:
  errors: *errors
  source:
    - *stopped

Microsoft.Kusto/clusters/databases/principalAssignments:
  errors: *errors
  source:
    - *stopped

Microsoft.Kusto/clusters/databases/scripts:
  secret: [scriptContent]
