# yaml-language-server: $schema=schema.json

Microsoft.Solutions/applicationDefinitions:
  unshown: [properties.mainTemplate, properties.createUiDefinition]
  source:
    - recorded traffic of Azure/azure-cli

Microsoft.Solutions/applications:
  refs: { applicationDefinitionId: Microsoft.Solutions/applicationDefinitions }
