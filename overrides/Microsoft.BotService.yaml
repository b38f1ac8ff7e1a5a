# yaml-language-server: $schema=schema.json

Microsoft.BotService/botServices/channels:
  secret: ['sites[*].key', 'sites[*].key2']
