import { pino } from 'pino';
import { WatchCache } from '../../dist/kube/cache.js';
import type { KubeObject, ResourceType } from '../../dist/kube/objects.js';
import { SECRET, type DataObject } from '../../dist/runtime/secrets.js';
import type { Violation } from './check.ts';
import { KINDS } from './estate.ts';
import { persist, valueAt, type World } from './world.ts';

const LISTED: readonly ResourceType[] = [
  { apiVersion: 'v1', kind: 'Event', plural: 'events' },
  { apiVersion: 'v1', kind: 'ConfigMap', plural: 'configmaps' },
  { apiVersion: KINDS.any.apiVersion, kind: 'ClusterProviderConfig', plural: 'clusterproviderconfigs' },
];
/** Every secret of the run is such a word, or lies in one: as it is, in base64 and in a URL. */
const LONG_WORD = /[\w+/%]{32,}/g;

/** Sees every version of every object, since a secret that shows for a moment has got out too. */
export class Witness {
  /** Each object's versions, by its name. */
  readonly history = new Map<string, KubeObject[]>();
  readonly #world: World;
  readonly #secrets = new Set<string>();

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
