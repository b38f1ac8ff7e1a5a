import { randomBytes } from 'node:crypto';
import { getAt } from '../../json/access.js';
import { canonical, entries, sameJson, unsetIn, type JsonObject } from '../../json/value.js';
import type { KubeObject } from '../../kube/objects.js';
import { parseManifests } from '../../manifests/parse.js';
import type { ConformanceOptions } from './api.js';
import { isManaged, type Managed } from './crossplane.js';
import { patched, pick } from './fields.js';

/** The author's manifests, made out for one case. */
export interface Fixture {
  readonly name: string;
  readonly prerequisites: readonly KubeObject[];
  readonly subject: Managed;
  /** The fields that cases change, as the manifest has them and as they become. */
  readonly original: JsonObject;
  readonly updated: JsonObject;
}

const DEFAULT_CONFIG = { kind: 'ClusterProviderConfig', name: 'default' };

export function newFixture({ manifests, update }: ConformanceOptions): Fixture {
  const name = `xp${randomBytes(5).toString('hex')}`;
  const objects = read(manifests(name)).map((object, index) => inNamespace(name, object, index));
  const last = objects.at(-1);
  if (!last || !isManaged(last)) {
    throw new Error('the last manifest has no spec.forProvider: put the managed resource under test last');
  }

  const original = pick(last.spec.forProvider, update);
  const unset = unsetIn(original, update);
  if (entries(unset).length > 0) {
    throw new Error(`update has ${canonical(unset)}, which the manifest does not set: give it a first value there`);
  }
  if (sameJson(original, update)) throw new Error('update changes nothing: give a field of forProvider a new value');

  // Written out, so that a case can change the name alone.
  const spec = { ...last.spec, providerConfigRef: last.spec.providerConfigRef ?? DEFAULT_CONFIG };
  return { name, prerequisites: objects.slice(0, -1), subject: { ...last, spec }, original, updated: update };
}

function read(given: string | readonly object[]): readonly object[] {
  if (typeof given !== 'string') return given;
  const { manifests, problems } = parseManifests('manifests', given);
  const [problem] = problems;
  if (problem) throw new Error(`cannot read line ${problem.line} of the manifests: ${problem.cause}; ${problem.next}`);
  return manifests.map(({ object }) => object);
}

function inNamespace(namespace: string, object: object, index: number): KubeObject {
  const placed = patched(object, { metadata: { namespace } });
  const missing = ['apiVersion', 'kind', 'metadata.name'].find((path) => !getAt(placed, path.split('.')));
  if (missing) throw new Error(`manifest ${index + 1} has no ${missing}: add it`);
  return placed as unknown as KubeObject;
}
