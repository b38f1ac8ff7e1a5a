# yaml-language-server: $schema=schema.json
ResourceGroup:
  kind: resources/ResourceGroup
  parent: []
  fields:
    location: location
    managedBy: managedBy
    tags: tags
