const LABEL = '[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?';

/** What Kubernetes accepts, and an example. */
const FORMS = {
  kind: [/^[A-Z][A-Za-z0-9]{0,58}$/, 'Queue'],
  plural: [/^[a-z]([-a-z0-9]{0,61}[a-z0-9])?$/, 'queues'],
  version: [/^v[1-9]\d*((alpha|beta)[1-9]\d*)?$/, 'v1alpha1'],
  group: [new RegExp(`^${LABEL}(\\.${LABEL})+$`), 'queues.example.org'],
  name: [new RegExp(`^${LABEL}$`), 'provider-queues'],
} as const;

export function checkName(what: keyof typeof FORMS, name: unknown): void {
  const [form, example] = FORMS[what];
  if (typeof name === 'string' && form.test(name)) return;
  throw new Error(`${JSON.stringify(name)} cannot be a ${what}: write it like ${example}`);
}

/** Node runs TypeScript without checking its types, so a misspelt option would otherwise do nothing, and say nothing. */
export function checkOptions(of: string, given: object, known: readonly string[]): void {
  const stray = Object.keys(given).find((option) => !known.includes(option));
  if (stray !== undefined) throw new Error(`${of} has no option ${stray}; its options are ${known.join(', ')}`);
}
