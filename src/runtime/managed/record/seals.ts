import { createHmac } from 'node:crypto';

/** The provider's word that it gave a resource to an object. Whoever edits the object can copy it, but not make one. */
export interface Seal {
  /** When the resource was given, in milliseconds since 1970. 0 for a claim that came with the object. */
  readonly at: number;
  readonly mac: string;
}

export function makeSeal(key: Buffer, identity: string, resourceId: string, at: number): Seal {
  const signed = JSON.stringify([identity, resourceId, at]);
  return { at, mac: createHmac('sha256', key).update(signed).digest('base64url').slice(0, 22) };
}
