# yaml-language-server: $schema=schema.json
ManagementLock:
  kind: authorization/Lock
  parent: scope
  parentKind: resources/ResourceGroup
  name: '{name}'
  fields:
    lockLevel: .level
    notes: .notes

PolicyDefinition:
  kind: authorization/PolicyDefinition
  parent: managementGroupId
  parentKind: management/ManagementGroup
  fields:
    description: .description
    displayName: .displayName
    metadata: { to: .metadata, as: json }
    mode: .mode
    parameters: { to: .parameters, as: json }
    policyRule: { to: .policyRule, as: json }
    policyType: .policyType

ResourceGroupPolicyAssignment:
  kind: authorization/PolicyAssignment
  parent: resourceGroupId
  parentKind: resources/ResourceGroup
  fields:
    description: .description
    displayName: .displayName
    enforce: { to: .enforcementMode, values: { true: Default, false: DoNotEnforce }, default: true }
    identity: { to: identity, fields: { type: type, identityIds: userAssignedIdentities } }
    location: location
    metadata: { to: .metadata, as: json }
    nonComplianceMessage:
      to: .nonComplianceMessages
      each: { content: message, policyDefinitionReferenceId: policyDefinitionReferenceId }
    notScopes: .notScopes
    overrides:
      to: .overrides
      set: { kind: policyEffect }
      each:
        selectors:
          to: selectors
          each: { in: in, kind: { to: kind, default: policyDefinitionReferenceId }, notIn: notIn }
        value: value
    parameters: { to: .parameters, as: json }
    policyDefinitionId: .policyDefinitionId
    resourceSelectors:
      to: .resourceSelectors
      each:
        name: name
        selectors: { to: selectors, each: { in: in, kind: kind, notIn: notIn } }
  status:
    identity: { to: identity, fields: { principalId: principalId, tenantId: tenantId } }

RoleAssignment:
  kind: authorization/RoleAssignment
  parent: scope
  name: '{name}'
  fields:
    condition: .condition
    conditionVersion: { to: .conditionVersion, when: condition, default: '2.0' }
    delegatedManagedIdentityResourceId: .delegatedManagedIdentityResourceId
    description: .description
    principalId: .principalId
    principalType: .principalType
    roleDefinitionId: .roleDefinitionId
    # upjet fills in the name of a role that was given by its ID.
    roleDefinitionName: { to: .roleDefinitionName, unless: roleDefinitionId }
    skipServicePrincipalAadCheck:
      { to: .principalType, values: { true: ServicePrincipal, false: null }, unless: principalType }

RoleDefinition:
  kind: authorization/RoleDefinition
  parent: scope
  parentKind: management/ManagementGroup
  name: '{roleDefinitionId}'
  set: { .type: CustomRole }
  fields:
    assignableScopes: { to: .assignableScopes, ref: management/ManagementGroup }
    description: .description
    name: .roleName
    permissions:
      to: .permissions
      each: { actions: actions, dataActions: dataActions, notActions: notActions, notDataActions: notDataActions }
    scope: { to: .assignableScopes, unless: assignableScopes, ref: management/ManagementGroup }
  status:
    roleDefinitionId: name
    roleDefinitionResourceId: id
