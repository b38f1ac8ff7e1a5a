import { quoted } from '../../identifiers/names.js';

/** A network is cut into this many equal subnets, so that adding one never moves another. */
const SLOT_BITS = 4;
const SLOTS = 2 ** SLOT_BITS;

/** A sixteenth of a /23 is the least that a Container Apps environment takes. */
export function parseRange(range: string): { readonly start: number; readonly bits: number } {
  const numbers = /^(\d{1,3})\.(\d{1,3})\.(\d{1,3})\.(\d{1,3})\/(\d\d?)$/.exec(range)?.slice(1).map(Number) ?? [];
  const [octets, bits = 0] = [numbers.slice(0, 4), numbers[4]];
  const start = octets.reduce((sum, octet) => sum * 256 + octet, 0);
  if (bits >= 8 && bits <= 23 && octets.every((octet) => octet < 256) && start % 2 ** (32 - bits) === 0)
    return { start, bits };
  throw new Error(
    `${quoted(range)} is no usable range: expected the start of an IPv4 range of /8 to /23, such as 10.0.0.0/16`,
  );
}

export function slotOf(range: string, slot: number): string {
  if (!Number.isInteger(slot) || slot < 0 || slot >= SLOTS)
    throw new Error(`a subnet's slot must be 0 to ${SLOTS - 1}`);
  const { start, bits } = parseRange(range);
  const first = start + slot * 2 ** (32 - bits - SLOT_BITS);
  return `${[24, 16, 8, 0].map((shift) => (first >>> shift) & 255).join('.')}/${bits + SLOT_BITS}`;
}
