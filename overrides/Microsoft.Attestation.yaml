# yaml-language-server: $schema=schema.json

Microsoft.Attestation/attestationProviders:
  secret: ['keys[*].d', 'keys[*].dp', 'keys[*].dq', 'keys[*].k', 'keys[*].p', 'keys[*].q', 'keys[*].qi']
  createOnly: [properties.policySigningCertificates]
  source:
    - recorded traffic of Azure/azure-cli-extensions
