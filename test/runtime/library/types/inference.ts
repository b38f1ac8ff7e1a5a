// Compiled by types.test.ts, and never run.
import { createProvider, defineKind, type Handlers, type Infer } from 'crossplane-armature';

type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
declare function typeOf<Actual>(value: Actual): {
  is<Expected>(...proof: Same<Actual, Expected> extends true ? [] : [never]): void;
};

const Topic = defineKind({
  kind: 'Topic',
  version: 'v1',
  forProvider: {
    type: 'object',
    required: ['tier', 'token', 'brokerId'],
    properties: {
      tier: { type: 'string', enum: ['free', 'paid'] },
      partitions: { type: 'integer', default: 3 },
      compacted: { type: 'boolean' },
      token: { type: 'string', secret: true },
      brokerId: { type: 'string', ref: 'Broker' },
      labels: { type: 'object', additionalProperties: { type: 'string' } },
      users: {
        type: 'array',
        items: {
          type: 'object',
          required: ['name', 'key'],
          properties: { name: { type: 'string' }, key: { type: 'string', secret: true } },
        },
      },
      limits: { type: 'object', default: {}, properties: { bytes: { type: 'number', default: 1 } } },
    },
  },
  atProvider: { type: 'object', properties: { size: { type: 'integer' } } },
});
const Broker = defineKind({
  kind: 'Broker',
  version: 'v1',
  namedBy: 'server',
  forProvider: { type: 'object', properties: {} },
});

const provider = createProvider({
  group: 'topics.example.org',
  config: { type: 'object', required: ['zone'], properties: { zone: { type: 'integer' } } },
  async connect({ credentials, config }) {
    typeOf(credentials).is<string>();
    typeOf(config.spec.zone).is<number>();
    return new URL(credentials);
  },
});

provider.manage(Topic, {
  observe({ client, externalName, forProvider }) {
    typeOf(client).is<URL>();
    typeOf(externalName).is<string>();
    typeOf(forProvider.brokerId).is<string>();
    typeOf(forProvider.token).is<string | undefined>();
    typeOf(forProvider.users![0]!.key).is<string | undefined>();
    return forProvider.compacted ? { inProgress: true } : { upToDate: true, atProvider: { size: 1 } };
  },
  create({ forProvider }) {
    typeOf(forProvider.tier).is<'free' | 'paid'>();
    typeOf(forProvider.partitions).is<number>();
    typeOf(forProvider.compacted).is<boolean | undefined>();
    typeOf(forProvider.token).is<string>();
    typeOf(forProvider.labels?.any).is<string | undefined>();
    typeOf(forProvider.users![0]!.key).is<string>();
    typeOf(forProvider.limits.bytes).is<number>();
    // @ts-expect-error A misspelt field.
    typeOf(forProvider.teir);
    // @ts-expect-error Reference fields are resolved before a handler runs.
    typeOf(forProvider.brokerIdRef);
  },
  update: async () => ({ connectionDetails: { key: 'value' } }),
  delete: ({ forProvider }) => typeOf(forProvider.token).is<string | undefined>(),
});

export const wrongTopic: Partial<Handlers<URL, typeof Topic>>[] = [
  // @ts-expect-error atProvider follows its schema.
  { observe: () => ({ upToDate: true, atProvider: { size: 'large' } }) },
  // @ts-expect-error An observation says whether the resource is up to date.
  { observe: () => ({ atProvider: {} }) },
  // @ts-expect-error Only a kind that the server names can be given a name by its create.
  { create: async () => ({ externalName: 'other' }) },
];

export const wrongBroker: Partial<Handlers<URL, typeof Broker>>[] = [
  { create: async () => ({ externalName: 'b-1' }) },
  // @ts-expect-error Without the server's name, the resource could never be found again.
  { create: async () => {} },
  // @ts-expect-error It has no name yet.
  { create: ({ externalName }) => ({ externalName }) },
];

export const tier: Infer<typeof Topic.forProvider>['tier'] = 'free';

// @ts-expect-error Every handler is needed.
provider.manage(Broker, { observe: () => undefined });
// @ts-expect-error There is no such type.
defineKind({ kind: 'Odd', version: 'v1', forProvider: { type: 'object', properties: { a: { type: 'text' } } } });
// @ts-expect-error The check of types can fail.
typeOf(tier).is<string>();
