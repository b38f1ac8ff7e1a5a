# yaml-language-server: $schema=schema.json

Microsoft.Authorization/roleAssignments:
  added:
    properties.roleDefinitionName: The name of a role, such as AcrPull, in place of roleDefinitionId.
  refs:
    roleDefinitionId: Microsoft.Authorization/roleDefinitions
  required: [properties, principalId]
  optional: [roleDefinitionId]
  namedAfter: [properties.roleDefinitionId, properties.principalId]
  immutable: [properties.roleDefinitionId, properties.principalId]

Microsoft.Authorization/roleDefinitions:
  refs:
    assignableScopes: true
  namedAfter: [properties.roleName]
