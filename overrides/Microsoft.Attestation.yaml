# yaml-language-server: $schema=schema.json

Microsoft.Attestation/attestationProviders:
  createOnly: [properties.policySigningCertificates]
  source:
    - recorded traffic of Azure/azure-cli-extensions
