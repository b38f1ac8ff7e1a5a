import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

/** The one place where a user's bytes become text: UTF-8, unless a byte-order mark says UTF-16, as for kubectl. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes);
}
