# yaml-language-server: $schema=schema.json

Microsoft.SecurityInsights/alertRules:
  etagField: etag
  source:
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/060c03f9d0b1f5379dbfb539b9d83b45501a2765/internal/services/sentinel/sentinel_alert_rule_scheduled_resource.go

Microsoft.SecurityInsights/alertRules/actions:
  secret: [triggerUri]
