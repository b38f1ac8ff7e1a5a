# yaml-language-server: $schema=schema.json

Microsoft.StandbyPool/standbyContainerGroupPools:
  refs: { containerGroupProfile.id: true }
