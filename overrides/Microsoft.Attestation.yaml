# yaml-language-server: $schema=schema.json

Microsoft.Attestation/attestationProviders:
  createOnly: [properties.policySigningCertificates]
  source:
    - recorded traffic of AzureArcForKubernetes/azure-cli-extensions
