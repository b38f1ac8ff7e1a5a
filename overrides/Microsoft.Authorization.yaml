# yaml-language-server: $schema=schema.json

Microsoft.Authorization/locks:
  errors:
    - code: UnauthorizedApplicationId
      class: terminal
      advice: The lock belongs to an Azure service, and only that service can change or remove it
  source:
    - https://github.com/MicrosoftDocs/azure-docs/issues/22411

Microsoft.Authorization/policyAssignments:
  refs: { properties.policyDefinitionId: Microsoft.Authorization/policyDefinitions }
  referredToAs: ^policyAssignmentId$
  immutable: [properties.policyDefinitionId]
  errors:
    - { code: InvalidCreatePolicyAssignmentRequest, message: is out of scope, class: wait }
  source:
    - https://github.com/hashicorp/terraform-provider-azurerm/pull/15623
    - https://github.com/Azure/Enterprise-Scale/issues/901

Microsoft.Authorization/policyDefinitions:
  errors: &parameters
    - message: parameters (cannot be|can neither be added nor) removed
      class: terminal
      advice: keep the parameter, or make a definition with another name
  source: &parametersSource
    - https://github.com/MicrosoftDocs/azure-docs/issues/104813
    - https://github.com/MicrosoftDocs/azure-docs/issues/7731

Microsoft.Authorization/policySetDefinitions:
  refs: { policyDefinitionId: Microsoft.Authorization/policyDefinitions }
  errors: *parameters
  source: *parametersSource

Microsoft.Authorization/roleAssignments:
  added:
    properties.roleDefinitionName: The name of a role, such as AcrPull, in place of roleDefinitionId.
  refs:
    roleDefinitionId: Microsoft.Authorization/roleDefinitions
  required: [properties, principalId]
  optional: [roleDefinitionId]
  namedAfter: [properties.roleDefinitionId, properties.principalId]
  immutable: [properties.roleDefinitionId, properties.principalId]
  # A condition is removed only along with its version.
  derived: { properties.condition: [properties.conditionVersion] }
  source:
    - https://github.com/Azure/azure-service-operator/issues/4206
    - https://github.com/Azure/azure-powershell/pull/29517

Microsoft.Authorization/roleAssignmentScheduleRequests: &request
  readiness: { path: properties.status, usable: [Provisioned, Granted, ScheduleCreated, Revoked] }
  source:
    - '@azure/arm-authorization 9.0.0'

Microsoft.Authorization/roleDefinitions:
  refs:
    assignableScopes: true
  namedAfter: [properties.roleName]
  readLagSeconds: 300
  source:
    - https://github.com/Azure/azure-rest-api-specs/issues/2135
    - https://github.com/hashicorp/terraform-provider-azurerm/issues/5038
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/01c8e59fee172715d7715b4ee23d9804c1010c93/internal/services/authorization/role_definition_resource.go

Microsoft.Authorization/roleEligibilityScheduleRequests: *request

Microsoft.Authorization/roleManagementPolicies:
  alwaysExists: true
  source:
    - '@azure/arm-authorization 9.0.0'
