import type { KubeClient } from '../kube/client.js';
import { hasStatus } from '../kube/errors.js';
import type { ResourceType } from '../kube/objects.js';
import { sleep } from '../time.js';

const ASK_EVERY_MS = 3000;

/**
 * Resolves to true once it is plain that the provider's role leaves out `type`, and to false on the abort.
 *
 * Crossplane grants a revision the kinds of its own package, while the CRD of a kind that an earlier package had can
 * still be there. A refusal counts only between two answers about `granted`, a kind that the role surely has: while the
 * role is being bound or replaced, everything is refused.
 */
export async function untilWithheld(
  kube: Pick<KubeClient, 'list'>,
  type: ResourceType,
  granted: ResourceType,
  signal: AbortSignal,
): Promise<boolean> {
  const ask = (kind: ResourceType): Promise<'allowed' | 'refused' | 'unknown'> =>
    kube.list(kind, { fieldSelector: 'metadata.name=none', metadataOnly: true, signal }).then(
      () => 'allowed',
      (error: unknown) => (hasStatus(error, 403) ? 'refused' : 'unknown'),
    );
  for (await sleep(ASK_EVERY_MS, signal); !signal.aborted; await sleep(ASK_EVERY_MS, signal)) {
    if ((await ask(granted)) === 'allowed' && (await ask(type)) === 'refused' && (await ask(granted)) === 'allowed') {
      return true;
    }
  }
  return false;
}
