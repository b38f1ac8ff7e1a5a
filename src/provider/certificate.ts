/** A client certificate and its key in PEM, which is all that `@azure/identity` takes, from PEM or base64 PKCS#12. */
export async function toPem(certificate: string, password: string | undefined): Promise<string> {
  const decoded = Buffer.from(certificate, 'base64').toString('latin1');
  const pem = [certificate, decoded].find((text) => text.includes('-----BEGIN '));
  if (pem !== undefined) return pem;

  const { default: forge } = await import('node-forge');
  try {
    const archive = forge.pkcs12.pkcs12FromAsn1(forge.asn1.fromDer(decoded), password ?? '');
    const bags = archive.safeContents.flatMap(({ safeBags }) => safeBags);
    const key = bags.find((bag) => bag.key)?.key;
    // The archive may hold the whole chain. Only the certificate of this key proves anything.
    const own = bags.find(({ cert }) => cert && 'n' in cert.publicKey && key?.n.equals(cert.publicKey.n))?.cert;
    if (!key || !own) throw new Error('it holds no RSA key with its certificate');
    return forge.pki.certificateToPem(own) + forge.pki.privateKeyToPem(key);
  } catch (error) {
    throw new Error(
      `cannot read clientCertificate as PEM or as base64 PKCS#12; check it and clientCertificatePassword: ${(error as Error).message}`,
    );
  }
}
