/** Makes the reads that `decide` asks for. */
import type { ArmClient } from '../../../azure/http/client.js';
import { ArmError } from '../../../azure/http/errors/errors.js';
import type { Contents } from './contents.js';
import { readDeployment } from '../deployments.js';
import type { Facts, Reads } from '../machine/decision.js';
import { knownOf, type State } from '../machine/state.js';
import { findSoftDeleted } from '../soft-delete.js';
import { createBody } from '../wanted.js';
import { findParentTag } from './parent-tag.js';
import { findSameGrant } from './same-grant.js';

export interface Readers {
  readonly arm: ArmClient;
  readonly contents: Contents;
}

export async function gather(
  { arm, contents }: Readers,
  read: keyof Reads,
  state: State,
  { call, target, wanted }: Facts,
): Promise<Partial<Reads>> {
  const { signal } = call;
  const known = knownOf(state);
  const body = (): ReturnType<typeof createBody> => (wanted ? createBody(wanted) : {});
  switch (read) {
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
      const live = (await arm.get(target, signal)) ?? (isUnexpected ? await arm.get(target, signal) : undefined);
      return { resource: live ?? null };
    }
    case 'parentTag':
      return { parentTag: (await findParentTag(arm, target, signal)) ?? null };
    case 'sameGrant':
      return { sameGrant: (await ifReadable(findSameGrant(arm, target, body(), signal))) ?? null };
    case 'softDeleted': {
      const finding = findSoftDeleted(arm, target, body(), signal);
      const isForMessage = (call.spec.arm?.softDeleted ?? 'Fail') === 'Fail';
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
