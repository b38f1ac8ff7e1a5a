const SECRET_NAMES: readonly RegExp[] = [
  /(password|passwordHash|passwordHashSalt|passphrase|secret|credential|connectionString\d?|sas|sasUr[il])s?$/i,
  // A validation token is for publishing in DNS, and a creation token is a volume's path.
  /(?<!validation|creation)token$/i,
  /(access|account|admin|api|auth|secret|shared|primary|secondary|private|master|sas|storage|subscription)Key$/i,
  /(authorization|activation|encryption|decryption|instrumentation|validation|endpoint|service|site)Key$/i,
  /^(pat|kubeConfig|certificateValue|pfxBlob|sendKeyValue)$/i,
];

/** Whether a text that goes by this name is a secret, whatever the name's case and punctuation. */
export function isSecretName(name: string): boolean {
  const plain = name.replace(/[-_]/g, '');
  return SECRET_NAMES.some((pattern) => pattern.test(plain));
}
