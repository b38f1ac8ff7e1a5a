import { parseArmId, TENANT } from '../../dist/identifiers/parse.js';
import type { Emulator } from '../../dist/testing/emulator/index.js';
import { readRecordings, type Recorded } from '../drift/recordings.ts';

export interface Case extends Recorded {
  readonly id: string;
}

const RECORDED_SUBSCRIPTION = '00000000-0000-0000-0000-000000000000';

export const subscriptionOf = (index: number): string => `cccccccc-0000-4000-8000-${String(index).padStart(12, '0')}`;

/** Many recordings share an ID, so each is moved to a subscription of its own, or outside any, given another name. */
export function readCases(folder: string): Case[] {
  return (readRecordings(folder).settled as readonly Case[]).map((recorded, index) => {
    const [outside] = /^\/providers(\/[^/]+){3}/i.exec(recorded.id) ?? [];
    const home = parseArmId(recorded.id).subscriptionId ?? RECORDED_SUBSCRIPTION;
    const text = JSON.stringify(recorded).replaceAll(`/${home}`, `/${subscriptionOf(index)}`);
    return JSON.parse(outside ? text.replaceAll(outside, `${outside}-${index}`) : text) as Case;
  });
}

/** What lies above the resource was not recorded, and is made up. */
export function load(azure: Emulator, { id, observed, apiVersion }: Case): void {
  const above = (inner: string): string[] => {
    const { parentId } = parseArmId(inner);
    return parentId === TENANT || /^\/subscriptions\/[^/]+$/i.test(parentId) ? [] : [...above(parentId), parentId];
  };
  for (const parent of above(id)) if (!azure.get(parent)) azure.put(parent, { location: 'westeurope' }, apiVersion);
  azure.load(id, observed, apiVersion);
}
