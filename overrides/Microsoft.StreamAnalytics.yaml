# yaml-language-server: $schema=schema.json

Microsoft.StreamAnalytics/streamingjobs:
  # A PUT replaces the job's inputs, outputs and functions, which its GET leaves out.
  requests:
    read: { query: { $expand: transformation } }
    update: { method: PATCH }
  patch: [identity, sku, tags, properties]
  unshown: [properties.inputs, properties.outputs, properties.functions, properties.jobStorageAccount.accountKey]
  parts:
    - path: properties.transformation.properties
      write: { method: PATCH, at: 'transformations/{properties.transformation.name}' }
  source:
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/04a983639ff1d8bceb0f0a4c7b28dc49f752c63e/internal/services/streamanalytics/stream_analytics_job_resource.go
