import { read, type Access } from './access.js';
import { waitFor } from './wait.js';

interface Crd {
  readonly metadata: { readonly name: string };
  readonly status?: { readonly conditions?: readonly Condition[] | null };
}

interface Condition {
  readonly type: string;
  readonly status: string;
  readonly message?: string;
}

// The list carries every schema, so it can run to many megabytes.
const LIST_LIMIT_MS = 60_000;

/** Waits until every CRD in the cluster is served. Unlike `kubectl wait`, it fails at once on one that never will be. */
export async function waitUntilEstablished(admin: Access, signal?: AbortSignal): Promise<void> {
  let crds: readonly Crd[] = [];
  await waitFor(
    async () => {
      const list = await read(admin, '/apis/apiextensions.k8s.io/v1/customresourcedefinitions', LIST_LIMIT_MS);
      crds = (JSON.parse(list) as { items: Crd[] }).items;
      const pending = crds.find((crd) => conditionOf(crd, 'Established')?.status !== 'True' && !refusalOf(crd));
      if (pending) throw new Error(`${pending.metadata.name} is not established`);
    },
    { goal: 'the CRDs to be established', signal },
  );
  for (const crd of crds) {
    const refusal = refusalOf(crd);
    if (refusal) throw new Error(`The CRD ${crd.metadata.name} clashes with another: ${refusal.message}. Rename one.`);
  }
}

function refusalOf(crd: Crd): Condition | undefined {
  const names = conditionOf(crd, 'NamesAccepted');
  return names?.status === 'False' ? names : undefined;
}

function conditionOf(crd: Crd, type: string): Condition | undefined {
  return crd.status?.conditions?.find((condition) => condition.type === type);
}
