// Compiled by types.test.ts, and never run.
import { builtIn, defineModule, secret, text } from 'crossplane-armature/compose';

defineModule({
  type: 'acme.settings',
  description: 'A configuration store',
  inputs: {
    type: 'object',
    required: ['tier'],
    properties: {
      tier: { type: 'string', enum: ['free', 'standard'] },
      days: { type: 'integer', default: 7 },
      note: { type: 'string' },
    },
  },
  access: ['read', 'write'],
  create({ add, inputs, placement, identity }) {
    inputs satisfies { tier: 'free' | 'standard'; days: number };
    // @ts-expect-error It has no default, and is not required.
    inputs.note satisfies string;
    // @ts-expect-error There is no such input.
    inputs.teir satisfies unknown;

    // @ts-expect-error The kind is generated, but not in the default package.
    add('compute/Gallery', 'gallery', { forProvider: placement });
    // @ts-expect-error An account needs its sku and its kind.
    add('storage/StorageAccount', 'account', { forProvider: placement });
    const store = add('appconfiguration/ConfigurationStore', 'store', {
      forProvider: {
        ...placement,
        sku: { name: inputs.tier },
        tags: { client: identity().field('properties.clientId') },
      },
    });
    // @ts-expect-error The field is misspelt.
    store.patch({ properties: { disableLocalAuthh: true } });
    // @ts-expect-error A value stands only for a string.
    store.patch({ properties: { softDeleteRetentionInDays: store.id } });
    // @ts-expect-error Azure shows no such field.
    store.field('properties.endpiont');

    const token = secret({ name: 'tokens', key: 'a' });
    add('keyvault/Secret', 'token', {
      forProvider: { parentIdRef: store, properties: { valueSecretRef: text`a ${token}` } },
    });
    // @ts-expect-error A secret is never a string in a manifest.
    add('keyvault/Secret', 'token', { forProvider: { parentIdRef: store, properties: { valueSecretRef: 'hush' } } });
    add('ArmResource', 'any', {
      forProvider: { type: 'A.B/c@2026-01-01', parentIdRef: store, body: { of: store.id } },
    });
    return store;
  },
  connect(store, { access }) {
    access satisfies 'read' | 'write';
    return { url: store.field('properties.endpoint') };
  },
});

defineModule({
  type: 'acme.bare',
  description: 'Lacks the inputs of what it wraps',
  // @ts-expect-error A storage account needs its sku and its containers.
  create: (context) => builtIn.storage.create(context),
});

defineModule({
  ...builtIn['host.containerapp'],
  create(context) {
    const app = builtIn['host.containerapp'].create(context);
    app.patch({ properties: { template: { containers: [{ name: 'main', args: [String(context.inputs.port)] }] } } });
    return app;
  },
  connect: (app, context) => ({ ...builtIn['host.containerapp'].connect(app, context), roles: ['Reader'] }),
});
