# yaml-language-server: $schema=schema.json

Microsoft.HybridCompute/machines/runCommands:
  secret: ['protectedParameters[*].value', outputBlobUri, errorBlobUri]
