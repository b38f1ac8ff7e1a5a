# yaml-language-server: $schema=schema.json

Microsoft.ExtendedLocation/customLocations:
  secret: [authentication.value]
