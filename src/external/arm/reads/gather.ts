/** Makes the reads that `decide` asks for. */
import { overridesFor } from '../../../azure/catalog/overrides.js';
import type { ArmClient } from '../../../azure/http/client.js';
import { ArmError } from '../../../azure/http/errors/errors.js';
import type { Contents } from './contents.js';
import { readDeployment } from '../deployments.js';
import type { Facts, Need, Reads } from '../machine/decision.js';
import { knownOf, type State } from '../machine/state.js';
import { findSoftDeleted } from '../soft-delete.js';
import { createBody } from '../wanted.js';
import { findParentTag } from './parent-tag.js';
import { readParts, readResource } from './resource.js';
import { findSameGrant } from './same-grant.js';

export interface Readers {
  readonly arm: ArmClient;
  readonly contents: Contents;
}

export async function gather(
  { arm, contents }: Readers,
  need: Need,
  state: State,
  { call, target, wanted, parts }: Facts,
): Promise<Partial<Reads>> {
  const { signal } = call;
  const known = knownOf(state);
  const body = (): ReturnType<typeof createBody> => (wanted ? createBody(wanted) : {});
  switch (need.read) {
    case 'operation':
      return readOperation(arm, state, target.id, signal).catch((error: unknown) => ({
        operation: { phase: 'unreadable', error },
      }));
    case 'deployment':
      return { deployment: await readDeployment(arm, target.id, signal) };
    case 'resource': {
      // A 404 for a resource that was there ends a claim or lets an object go, so a single stale one must not suffice.
      const wasDeleting = 'write' in state && state.write.verb === 'delete';
      const isUnexpected = (known.phase === 'settled' || known.phase === 'adopted') && !wasDeleting;
      const read = (): ReturnType<typeof readResource> => readResource(arm, target, wanted?.desired ?? {}, signal);
      return { resource: (await read()) ?? (isUnexpected ? await read() : undefined) ?? null };
    }
    case 'parts':
      return { parts: { ...parts, ...(await readParts(arm, target, need.parts ?? [], signal)) } };
    case 'parentTag':
      return { parentTag: (await findParentTag(arm, target, signal)) ?? null };
    case 'sameGrant':
      return { sameGrant: (await ifReadable(findSameGrant(arm, target, body(), signal))) ?? null };
    case 'softDeleted': {
      const isForMessage = (call.spec.arm?.softDeleted ?? 'Fail') === 'Fail';
      // A create must not depend on reaching the vault itself, and ARM's refusal says enough.
      if (isForMessage && overridesFor(target.type).softDelete?.inVault) return { softDeleted: null };
      const finding = findSoftDeleted(arm, target, body(), signal);
      return { softDeleted: (await (isForMessage ? ifReadable(finding) : finding)) ?? null };
    }
    case 'isEmpty':
      await contents.checkEmpty(target, call);
      return { isEmpty: true };
    case 'isOwner':
      await call.confirmOwner?.('reattached' in known && known.reattached === true);
      return { isOwner: true };
  }
}

async function readOperation(arm: ArmClient, state: State, id: string, signal: AbortSignal): Promise<Partial<Reads>> {
  if (state.phase === 'accepted' && state.operation) return { operation: await arm.poll(state.operation, signal) };
  const deployment = await readDeployment(arm, id, signal);
  return { operation: deployment.progress, deployment };
}

/** A read that only improves a message must not need more rights, or a later API version, than the create itself. */
async function ifReadable<T>(finding: Promise<T>): Promise<T | undefined> {
  try {
    return await finding;
  } catch (error) {
    if (error instanceof ArmError && error.refused && error.class !== 'throttled') return undefined;
    throw error;
  }
}
