/** Reads one resource, at the API version that its object will speak. */
import type { Descriptor } from '../../../azure/catalog/descriptor.js';
import { parseArmId } from '../../../identifiers/parse.js';
import { checkType } from '../../../identifiers/types.js';
import type { JsonObject } from '../../../json/value.js';
import type { Reader } from './reader.js';
import { isWrongVersion } from './refusals.js';
import { settingsOf } from '../settings.js';
import type { Types } from './types.js';

export interface Found {
  readonly id: string;
  /** The version that `body` was read at. */
  readonly apiVersion: string;
  readonly descriptor: Descriptor | undefined;
  readonly body: JsonObject;
}

const OTHER_VERSIONS_TRIED = 3;

/** The kind's version comes first, then that of the list, then those that Azure announces: no cloud has every version. */
export async function readResource(
  id: string,
  reader: Reader,
  types: Types,
  listedAt?: string,
): Promise<Found | undefined> {
  const { type } = parseArmId(id);
  checkType(type);
  const descriptor = types.descriptorOf(id);
  const first = types.knownVersion(id) ?? listedAt;
  async function* versions(): AsyncGenerator<string> {
    if (first !== undefined) yield first;
    yield* (await types.offeredVersions(id)).filter((each) => each !== first).slice(0, OTHER_VERSIONS_TRIED);
  }

  let refusal: unknown = new Error(`Azure names no API version for the type ${type}`);
  for await (const apiVersion of versions()) {
    try {
      const body = await reader.get({ id, apiVersion });
      const found = body && { id, apiVersion, descriptor, body };
      if (!found || !(await isOfAnotherVersion(found, types))) return found;
    } catch (error) {
      if (!isWrongVersion(error)) throw error;
      refusal = error;
    }
  }
  throw refusal;
}

/**
 * Members that the kind lacks are mostly ones that Azure never documented, and nobody sets. But where it does not even
 * announce the kind's version, it has answered in another, and they may well be settings.
 */
async function isOfAnotherVersion({ id, apiVersion, descriptor, body }: Found, types: Types): Promise<boolean> {
  if (descriptor?.apiVersion !== apiVersion) return false;
  if (settingsOf(id, body, { type: 'object', fields: descriptor.fields }).undeclared.length === 0) return false;
  const offered = await types.offeredVersions(id).catch((): readonly string[] => []);
  return offered.length > 0 && !offered.includes(apiVersion);
}
