import type { Facts } from '../../../src/external/arm/machine/decision.js';
import type { ArmCall, ArmOptions } from '../../../src/external/arm/spec.js';
import { wantedBy } from '../../../src/external/arm/wanted.js';
import type { JsonObject } from '../../../src/json/value.js';

export const NOW = 1_800_000_000_000;
export const MINUTE = 60_000;

export interface Given extends Partial<Facts> {
  type?: string;
  body?: JsonObject;
  arm?: ArmOptions;
  readOnly?: boolean;
  deleting?: boolean;
}

export const sized = (size: number | string, more: JsonObject = {}) => ({
  location: 'westeurope',
  properties: { size, ...more },
});
export const shown = (body: JsonObject, etag?: string) => ({ body: { id: 'its ID', ...body }, etag });

/** The facts of a call for one object, before any read but those that are given. */
export function factsOf(given: Given = {}): Facts {
  const { type = 'Microsoft.Example/widgets', body = sized(1), arm, readOnly, deleting, ...facts } = given;
  const call: ArmCall = {
    object: { kind: 'ArmResource', namespace: 'shop', name: 'otter' },
    externalName: 'otter',
    spec: { forProvider: { type: `${type}@2024-01-01`, resourceGroupName: 'shop', body }, arm },
    readOnly,
    deleting,
    saveState: () => Promise.reject(new Error('a decision saves nothing')),
    signal: new AbortController().signal,
  };
  const wanted = wantedBy(call, { subscriptionId: '00000000-0000-4000-8000-000000000001', ownerId: facts.ownerId });
  return {
    verb: 'observe',
    call,
    target: wanted,
    wanted: deleting ? undefined : wanted,
    namesTarget: true,
    ownerId: undefined,
    unansweredCreateMs: 15 * MINUTE,
    shownDeployment: undefined,
    ...facts,
  };
}
