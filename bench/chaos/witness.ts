import { pino } from 'pino';
import { WatchCache } from '../../dist/kube/watch/cache.js';
import type { KubeObject, ResourceType } from '../../dist/kube/objects.js';
import type { ManagedResource } from '../../dist/runtime/resource.js';
import { SECRET, type DataObject } from '../../dist/runtime/secrets.js';
import type { LoggedRequest } from '../../dist/testing/index.js';
import type { Violation } from './check.ts';
import { inSpec, KINDS, placeOf, type Member } from './estate.ts';
import { COPY, DONE, persist, says, valueAt, type World } from './world.ts';

const LISTED: readonly ResourceType[] = [
  { apiVersion: 'v1', kind: 'Event', plural: 'events' },
  { apiVersion: 'v1', kind: 'ConfigMap', plural: 'configmaps' },
  { apiVersion: KINDS.any.apiVersion, kind: 'ClusterProviderConfig', plural: 'clusterproviderconfigs' },
];
/** Every secret of the run is such a word, or lies in one: as it is, in base64 and in a URL. */
const LONG_WORD = /[\w+/%]{32,}/g;

/** Sees every version of every object and every read, since what shows for a moment counts too. */
export class Witness {
  /** Each object's versions, by its name. */
  readonly history = new Map<string, KubeObject[]>();
  readonly #world: World;
  readonly #secrets = new Set<string>();
  /** What ARM showed the provider, by place. A 404 has no body. */
  readonly #reads = new Map<string, { readonly time: number; readonly body: object | undefined }[]>();

  constructor(world: World, signal: AbortSignal) {
    this.#world = world;
    const watch = <T extends KubeObject>(type: ResourceType, see: (object: T) => void): void => {
      const cache = new WatchCache<T>(world.kube, type, { log: pino({ enabled: false }) });
      cache.onChange((next) => next && see(next));
      void cache.run(signal);
    };
    watch<DataObject>(SECRET, ({ data }) => data?.['password'] && this.#secrets.add(atob(data['password'])));
    for (const type of Object.values(KINDS)) {
      watch(type, (object) =>
        this.history.set(object.metadata.name, [...(this.history.get(object.metadata.name) ?? []), object]),
      );
    }
  }

  onAnswer({ method, path, status, time, clientId }: LoggedRequest, body: unknown): void {
    const isAbsent = status === 404 && valueAt(body as object, 'error') !== undefined;
    if (method !== 'GET' || clientId === COPY || !(status === 200 || isAbsent)) return;
    const reads = this.#reads.get(placeOf(path)) ?? [];
    reads.push({ time, body: isAbsent ? undefined : structuredClone(body as object) });
    this.#reads.set(placeOf(path), reads);
  }

  /** Finds each version that says Ready and Synced although the last read did not show what its spec asks for. */
  *falseReports(): Generator<Violation> {
    for (const member of this.#world.stacks.flatMap(({ members }) => members)) {
      if (member.part === 'observer') continue;
      const versions = (this.history.get(member.metadata.name) ?? []) as ManagedResource[];
      const [problem] = versions.flatMap((object) =>
        says(object) === DONE ? (this.#refute(member, object) ?? []) : [],
      );
      if (problem) yield { invariant: 'truthful', member, message: problem };
    }
  }

  #refute(member: Member, object: ManagedResource): string | undefined {
    const conditions = object.status?.conditions ?? [];
    const since = Math.max(...conditions.map(({ lastTransitionTime }) => Date.parse(lastTransitionTime)));
    const reads = this.#reads.get(placeOf(member.id)) ?? [];
    // Times in status have whole seconds, so any read of that second may have been the last.
    const candidates = [
      reads.findLast(({ time }) => time < since),
      ...reads.filter(({ time }) => time >= since && time < since + 1000),
    ].map((read) => differenceIn(read?.body, member, object));
    // The conditions keep their time for as long as they hold, and status then has the last read.
    const problem = candidates.every(Boolean)
      ? candidates.at(-1)
      : differenceIn(object.status?.atProvider, member, object);
    return problem && `version ${object.metadata.resourceVersion} says ${DONE}, but ${problem}`;
  }

  /** Looks for every password and key that a Secret or Azure has held, wherever none belongs. */
  async disclosures(logs: readonly string[]): Promise<Violation[]> {
    const { kube, azure } = this.#world;
    const keys = azure.ids().flatMap((id) => Object.values(azure.stored(id)?.['keys'] ?? {}) as string[]);
    const forms = [...this.#secrets, ...keys, azure.credentials.clientSecret]
      .flatMap((secret) => [secret, btoa(secret), encodeURIComponent(secret)])
      .map((form) => form.replace(/(=|%3D)+$/, ''));

    const listed = await Promise.all(
      [...LISTED, ...Object.values(KINDS)].map((type) => persist(() => kube.list(type))),
    );
    const places: (readonly [string, unknown])[] = [
      ...[...this.history.values(), ...listed]
        .flat()
        .map((each) => [`${each.kind} ${each.metadata.name}`, each] as const),
      ...logs.map((log) => ["the provider's log", log] as const),
      ...azure.requests.map(
        ({ path, url, headers }) => [`the URL or headers of a call to ${path}`, [url, headers]] as const,
      ),
      // Azure keeps a template for anyone with read access.
      ...azure.requests.map(
        ({ path, body }) => [`the template of ${path}`, valueAt(body as object, 'properties.template')] as const,
      ),
    ];
    const words = new Map<string, string>();
    for (const [place, content] of places) {
      for (const word of JSON.stringify(content ?? '').match(LONG_WORD) ?? []) words.set(word, place);
    }
    const anyForm = new RegExp(forms.join('|').replaceAll('+', '\\+'));
    const guilty = [...words].filter(([word]) => anyForm.test(word)).map(([, place]) => place);
    return [...new Set(guilty)].map((place) => ({ invariant: 'secrets kept', message: `a secret was in ${place}` }));
  }
}

function differenceIn(shown: object | undefined, member: Member, { spec }: ManagedResource): string | undefined {
  if (!shown) return 'there was no resource';
  const state = valueAt(shown, 'properties.provisioningState') ?? 'Succeeded';
  if (state !== 'Succeeded') return `the resource was ${JSON.stringify(state)}`;
  for (const path of [member.dial?.path ?? [], 'tags.note'].flat()) {
    const [found, wanted] = [valueAt(shown, path), valueAt(spec, inSpec(member, path))];
    // What one rival set is, to the next, a tag that it never set, and so keeps.
    if (found === wanted || (member.part === 'rival' && wanted === undefined)) continue;
    return `${path} was ${JSON.stringify(found)}, not ${JSON.stringify(wanted)}`;
  }
  return undefined;
}
