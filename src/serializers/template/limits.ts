const MIB = 1024 * 1024;

/** As Microsoft states them. */
const LIMITS = {
  template: { most: 4 * MIB, of: 'bytes in a template', next: 'split it' },
  resources: { most: 800, of: 'resources in a template', next: 'split it' },
  parameters: { most: 256, of: 'parameters in a template', next: 'split it' },
  resource: { most: MIB, of: 'bytes in a resource of a template', next: 'write this one directly' },
  expression: { most: 24_576, of: 'characters in an expression', next: 'shorten the text around the filled-in value' },
};

export function checkLimit(limit: keyof typeof LIMITS, amount: number): void {
  const { most, of, next } = LIMITS[limit];
  if (amount > most) throw new Error(`ARM takes at most ${most} ${of}, and this has ${amount}: ${next}`);
}

export function checkSize(limit: 'template' | 'resource', value: object): void {
  checkLimit(limit, new TextEncoder().encode(JSON.stringify(value)).length);
}
