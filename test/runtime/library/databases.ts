/** A provider of databases on servers in memory, whose `create` overwrites whatever is there. */
import {
  createProvider,
  defineKind,
  type Call,
  type ExternalClient,
  type Handlers,
  type JsonObject,
} from '../../../src/index.js';
import { createTestCluster, type TestObject } from '../../../src/testing/in-memory/cluster.js';

const apiVersion = 'sql.example.org/v1';
export const EXTERNAL_NAME = 'crossplane.io/external-name';
const immutable = (rule = 'self == oldSelf') => ({ 'x-kubernetes-validations': [{ rule }] });
const text = { type: 'string' } as const;

const Database = defineKind({
  kind: 'Database',
  version: 'v1',
  forProvider: {
    type: 'object',
    ...immutable('self.zone == oldSelf.zone'),
    properties: {
      owner: text,
      zone: text,
      encoding: { ...text, ...immutable() },
      templateId: { ...text, ref: 'Database', ...immutable() },
      password: { ...text, secret: true },
      hook: { type: 'object', writeOnly: true, properties: { url: text, key: { ...text, secret: true } } },
    },
  },
  atProvider: {
    type: 'object',
    properties: { id: text, size: { type: 'integer' }, tags: { type: 'array', items: text } },
  },
});

export const database = (name: string, forProvider: JsonObject = {}, spec: JsonObject = {}, metadata = {}) => ({
  apiVersion,
  kind: 'Database',
  metadata: { name, ...metadata },
  spec: { forProvider, ...spec },
});

/** `Synced`, as its status and its message. */
export function synced(object: TestObject | undefined) {
  const { status, message = '' } = object?.status?.conditions?.find(({ type }) => type === 'Synced') ?? {};
  return `${status} ${message}`.trim();
}

type Given = Call<string, { zone?: string; password?: string }>;
type Hooks = Partial<Record<'observe' | 'beforeCreate' | 'afterCreate', (call: Given) => unknown>>;

/** The credentials are the server's name, and a database's key is `server/zone/name`. */
export function setUp({ credentials = 'main', namedBy = 'object', options = {}, how = 'manage' } = {}) {
  const stored = new Map<string, JsonObject>();
  const hooks: Hooks = {};
  const keyOf = ({ client, forProvider, externalName }: Given) => `${client}/${forProvider.zone ?? ''}/${externalName}`;
  const provider = createProvider({
    group: 'sql.example.org',
    configVersion: 'v1',
    connect: (given) => given.credentials,
    ...options,
  });
  const kind = { ...Database, namedBy } as typeof Database;
  const handlers: Handlers<string, typeof Database> = {
    async observe(call) {
      const extra = (await hooks.observe?.(call)) as object;
      const found = stored.get(keyOf(call));
      return found && { upToDate: found.owner === call.forProvider.owner, atProvider: { id: keyOf(call), ...extra } };
    },
    async create(call) {
      const externalName = namedBy === 'server' ? `db-${stored.size}` : call.externalName;
      await hooks.beforeCreate?.(call);
      stored.set(keyOf({ ...call, externalName }), call.forProvider);
      await hooks.afterCreate?.(call);
      return { externalName } as never;
    },
    update: (call) => void stored.set(keyOf(call), call.forProvider),
    delete: (call) => void stored.delete(keyOf(call)),
  };
  if (how === 'manage') provider.manage(kind, handlers);
  else provider.delegate(kind, (client) => asClient(client, handlers));
  const cluster = createTestCluster(provider, { credentials });
  const secret = (name: string, value: string) =>
    cluster.apply({ apiVersion: 'v1', kind: 'Secret', metadata: { name }, stringData: { value } });
  /** Gives the spec that uses it. */
  async function addConfig(name: string, server: string) {
    await secret(name, server);
    const spec = { credentials: { source: 'Secret', secretRef: { namespace: 'default', name, key: 'value' } } };
    await cluster.apply({ apiVersion, kind: 'ClusterProviderConfig', metadata: { name }, spec });
    return { providerConfigRef: { kind: 'ClusterProviderConfig', name } };
  }
  return { cluster, stored, hooks, secret, addConfig };
}

function asClient(client: string, handlers: Handlers<string, typeof Database>) {
  const calls = Object.entries(handlers).map(([verb, handler]) => [
    verb,
    async (call: { spec: object }) => handler({ ...call, ...call.spec, client } as never),
  ]);
  return Object.fromEntries(calls) as ExternalClient;
}
