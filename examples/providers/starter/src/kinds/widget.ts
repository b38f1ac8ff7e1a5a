import { defineKind, type Handlers, type Infer } from 'crossplane-armature';
import { pathOf, type Api } from '../api.ts';
import { differences, pick } from '../fields.ts';

export const kind = defineKind({
  kind: 'Widget',
  version: 'v1alpha1',
  namedBy: 'server',
  forProvider: {
    type: 'object',
    required: ['region', 'title'],
    properties: {
      region: {
        type: 'string',
        enum: ['eu', 'us'],
        'x-kubernetes-validations': [{ rule: 'self == oldSelf', message: 'cannot be changed' }],
      },
      title: { type: 'string' },
      size: { type: 'integer', minimum: 1 },
      password: { type: 'string', secret: true },
    },
  },
  atProvider: { type: 'object', properties: { id: { type: 'string' }, url: { type: 'string' } } },
});

type Shown = Infer<NonNullable<typeof kind.atProvider>>;

const PATH = '/widgets/{id}';
const CREATED = ['region', 'title', 'size', 'password'] as const;
const UPDATED = ['title', 'size', 'password'] as const;
/** Those that an update can set and a read shows. Any other must be immutable, secret or writeOnly. */
const COMPARED = ['title', 'size'] as const;
const SHOWN = ['url'] as const;

export const handlers: Handlers<Api, typeof kind> = {
  async observe({ client, externalName, forProvider }) {
    const path = pathOf(PATH, { ...forProvider, id: externalName });
    const found = await client.find<Shown>(path);
    if (!found) return undefined;
    const drift = differences(pick(forProvider, COMPARED), found);
    return { upToDate: drift.length === 0, drift, atProvider: { ...pick(found, SHOWN), id: externalName } };
  },
  async create({ client, forProvider }) {
    const path = pathOf('/widgets', forProvider);
    const made = await client.write<{ id: string }>('POST', path, pick(forProvider, CREATED));
    return { externalName: made.id };
  },
  async update({ client, externalName, forProvider }) {
    const path = pathOf(PATH, { ...forProvider, id: externalName });
    await client.write('PATCH', path, pick(forProvider, UPDATED));
  },
  delete: ({ client, externalName, forProvider }) => client.remove(pathOf(PATH, { ...forProvider, id: externalName })),
};
