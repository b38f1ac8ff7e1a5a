# yaml-language-server: $schema=schema.json

Microsoft.Automanage/configurationProfileAssignments:
  refs: { configurationProfile: Microsoft.Automanage/configurationProfiles }
