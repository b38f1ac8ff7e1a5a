const UNIT_MS: Readonly<Record<string, number>> = {
  ns: 1e-6,
  us: 1e-3,
  µs: 1e-3,
  μs: 1e-3,
  ms: 1,
  s: 1000,
  m: 60_000,
  h: 3_600_000,
};

const PART = /(\d+(?:\.\d*)?|\.\d+)(ns|[uµμ]s|ms|s|m|h)/gy;

/** Milliseconds in a Go duration such as `90s` or `1h30m`. Gives nothing unless it is well formed and positive. */
export function parseDuration(text: string): number | undefined {
  const unsigned = text.replace(/^\+/, '');
  const parts = [...unsigned.matchAll(PART)];
  if (parts.map(([part]) => part).join('') !== unsigned) return undefined;
  const total = parts.reduce((sum, [, amount, unit = '']) => sum + Number(amount) * (UNIT_MS[unit] ?? 0), 0);
  return total > 0 && Number.isFinite(total) ? total : undefined;
}
