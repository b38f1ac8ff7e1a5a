import assert from 'node:assert/strict';
import type { GenericResource } from '@azure/arm-resources';
import { getAt } from '../../dist/json/access.js';
import { parsePath } from '../../dist/json/path.js';
import type { Json } from '../../dist/json/value.js';
import { conditionOf } from '../../dist/runtime/conditions.js';
import type { Azure } from './azure.ts';
import type { Estate, Member } from './estate.ts';
import type { Rig } from './rig.ts';

export interface Scene {
  readonly rig: Rig;
  readonly azure: Azure;
  readonly estate: Estate;
}

/** Waits until each object, as it now stands, is Synced and Ready under the expected ID. */
export async function settled({ rig }: Scene, ...members: Member[]): Promise<void> {
  for (const member of members) {
    const object = await rig.until(async () => {
      const found = await rig.get(member);
      assert(found, `the object ${member.name} is gone`);
      for (const type of ['Synced', 'Ready']) {
        const {
          status,
          observedGeneration,
          reason = 'not yet seen',
          message = reason,
        } = conditionOf(found, type) ?? {};
        const holds = status === 'True' && observedGeneration === found.metadata.generation;
        assert(holds, `${member.name} is not ${type}: ${message}`);
      }
      return found;
    });
    assert.equal(folded(object.status?.atProvider?.id), folded(member.id));
  }
}

/** Waits until Azure shows the resource at rest, with these values by path. Azure respells IDs, so case is ignored. */
export function shows(
  { rig, azure }: Scene,
  member: Member,
  values: Readonly<Record<string, Json>> = {},
): Promise<GenericResource> {
  return rig.until(async () => {
    const live = await azure.get(member);
    assert(live, `Azure has no ${member.id}`);
    // Identities have no state.
    const state: unknown = live.properties?.provisioningState ?? 'Succeeded';
    assert(state === 'Succeeded', `${member.name} is ${String(state)} in Azure`);
    for (const [path, wanted] of Object.entries(values)) {
      const found = folded(getAt(live as Json, parsePath(path)));
      assert(found === folded(wanted), `${member.name} has ${path} ${found} in Azure, not ${folded(wanted)}`);
    }
    return live;
  });
}

export async function deleteObjects({ rig }: Scene, ...members: Member[]): Promise<void> {
  for (const member of members) await rig.delete(member);
  for (const member of members) {
    await rig.until(async () => {
      const object = await rig.get(member);
      assert(!object, `${member.name} stays: ${(object && conditionOf(object, 'Synced')?.message) ?? 'deleting'}`);
    });
  }
}

/** Waits until the provider has begun to read each resource three more times, so that two whole passes lie between. */
export async function polled({ rig }: Scene, ...members: Member[]): Promise<void> {
  const before = rig.requests().length;
  await rig.until(() => {
    const since = rig.requests().slice(before);
    for (const { id, name } of members) {
      const reads = since.filter(({ method, path }) => method === 'GET' && path === id.toLowerCase());
      assert(reads.length >= 3, `${name} has been polled ${reads.length} times of 3`);
    }
  });
}

/** Fails unless, during `action`, the provider sends exactly these writes. Each may be repeated: Azure can be busy. */
export async function writing(
  { rig }: Scene,
  expected: Partial<Record<'PUT' | 'DELETE' | 'tags', readonly Member[]>>,
  action: () => Promise<unknown>,
): Promise<void> {
  const before = rig.requests().length;
  await action();
  const sent = rig
    .requests()
    .slice(before)
    .flatMap(({ method, path }) => (method === 'GET' || method === 'HEAD' ? [] : `${method} ${path}`));
  const wanted = Object.entries(expected).flatMap(([method, members]) =>
    members.map(({ id }) =>
      method === 'tags'
        ? `PATCH ${id.toLowerCase()}/providers/microsoft.resources/tags/default`
        : `${method} ${id.toLowerCase()}`,
    ),
  );
  const list = (writes: string[]): string => [...new Set(writes)].sort().join('\n  ') || 'no write';
  assert(list(sent) === list(wanted), `the provider sent\n  ${list(sent)}\ninstead of\n  ${list(wanted)}`);
}

function folded(value: Json | undefined): string {
  return JSON.stringify(value ?? null).toLowerCase();
}
