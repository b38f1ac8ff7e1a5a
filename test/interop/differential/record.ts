/** Plays a scenario against one provider, and writes down what the API server shows, one fact to a line. */
import { canonical } from '../../../src/json/value.js';
import type { KubeObject } from '../../../src/kube/objects.js';
import { Cluster } from '../../../src/testing/conformance/cluster.js';
import type { Conditioned, KubeEvent, Secret } from '../../../src/testing/conformance/crossplane.js';
import { Trial } from '../../../src/testing/conformance/trial.js';
import { apiVersion, queue, type QueueProvider } from '../providers.js';

export interface Stage {
  readonly t: Trial;
  readonly provider: QueueProvider;
  /** Writes down the object, by default the subject, and the Secrets and usages that it controls. */
  readonly note: (moment: string, object?: KubeObject) => Promise<void>;
  /** Writes down all the object's events. A recorder keeps their order, so the last one tells that all are there. */
  readonly noteEvents: (last: `${'Normal' | 'Warning'} ${string}`, object?: KubeObject) => Promise<void>;
}

export type Scenario = (stage: Stage) => Promise<void>;

export async function record(provider: QueueProvider, scenario: Scenario): Promise<string[]> {
  const cluster = await Cluster.connect(provider.options.kubeconfig);
  const t = new Trial(cluster, { ...provider.options, manifests: (name) => [queue('orders', { description: name })] });
  const namespace = t.fixture.name;
  const facts = new Set<string>();
  const write = (moment: string, lines: string[]) => {
    for (const line of lines) facts.add(`${moment}: ${generalized(line.replaceAll(namespace, '<case>'))}`);
  };

  async function note(moment: string, given?: KubeObject) {
    const object = given ?? (await t.subject.read());
    const isItsOwn = ({ metadata }: KubeObject) => metadata.ownerReferences?.[0]?.uid === object.metadata.uid;
    const secrets = await cluster.list<Secret>({ apiVersion: 'v1', kind: 'Secret' }, namespace);
    const usages = await cluster.list({ apiVersion, kind: 'ProviderConfigUsage' }, namespace);
    write(moment, [
      ...ofObject(object),
      ...secrets.filter(isItsOwn).flatMap((secret) => ofSecret(secret).map((line) => `Secret ${line}`)),
      ...usages.filter(isItsOwn).flatMap((usage) => ofObject(usage).map((line) => `usage ${line}`)),
    ]);
  }

  const noteEvents: Stage['noteEvents'] = async (last, given) => {
    const object = given ?? (await t.subject.read());
    await t.announced(object, ...(last.split(' ') as ['Normal', string]));
    write('events', (await t.eventsOf(object)).map(ofEvent));
  };

  try {
    await t.setUp();
    await scenario({ t, provider, note, noteEvents });
    return [...facts];
  } finally {
    await t.tearDown().finally(() => cluster.close());
  }
}

function ofObject({ metadata, status = {}, ...rest }: Conditioned): string[] {
  const { conditions = [], ...others } = status;
  const { name, generation, annotations = {}, labels = {}, finalizers = [], ownerReferences = [] } = metadata;
  const age = (observed?: number) => (observed === undefined ? 'none' : observed === generation ? 'current' : 'old');
  return [
    `name ${name}`,
    ...conditions.flatMap(({ type, status: value, reason, message, observedGeneration }) => [
      `condition ${type} ${value} ${reason}${message ? `: ${message}` : ''}`,
      `generation of ${type} ${age(observedGeneration)}`,
    ]),
    ...Object.entries(annotations).map(([key, value]) => `annotation ${key}=${value}`),
    ...Object.entries(labels).map(([key, value]) => `label ${key}=${value}`),
    ...finalizers.map((finalizer) => `finalizer ${finalizer}`),
    ...ownerReferences.map((owner) => `owner ${canonical(owner)}`),
    ...leaves({ ...rest, status: others }),
  ];
}

function ofSecret({ data = {}, ...secret }: Secret): string[] {
  return [...ofObject(secret), ...Object.entries(data).map(([key, value]) => `key ${key}=${atob(value)}`)];
}

function ofEvent(event: KubeEvent): string {
  const { type, reason, message, source } = event as KubeEvent & { source: { component: string } };
  return `${type} ${reason} from ${source.component}: ${message}`;
}

function leaves(value: unknown, path = ''): string[] {
  if (typeof value !== 'object' || value === null) return [`${path}=${String(value)}`];
  return Object.entries(value).flatMap(([key, inner]) => leaves(inner, path ? `${path}.${key}` : key));
}

/** Without what differs from one run to the next. */
function generalized(line: string): string {
  return line
    .replace(/[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/g, '<uuid>')
    .replace(/\b[\da-f]{40}\b/g, '<key>')
    .replace(/\bq-[\da-f]{12}\b/g, '<id>')
    .replace(/\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ/g, '<time>')
    .replace(/127\.0\.0\.1:\d+/g, '<server>');
}
