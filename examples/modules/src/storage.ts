import { builtIn, defineModule } from 'crossplane-armature/compose';

const base = builtIn.storage;

/** Replaces the built-in type with one that follows the organisation's rules on names, tags and redundancy. */
export const storage = defineModule({
  ...base,
  description: 'A zone-redundant storage account, tagged with how sensitive its data is',
  inputs: {
    type: 'object',
    properties: {
      ...base.inputs.properties,
      sku: {
        type: 'string',
        enum: ['Standard_ZRS', 'Standard_GZRS'],
        default: 'Standard_ZRS',
        description: 'Where its copies are kept.',
      },
      classification: {
        type: 'string',
        enum: ['public', 'internal', 'confidential'],
        default: 'internal',
        description: 'How sensitive its data is.',
      },
    },
  },

  create(context) {
    const account = base.create(context);
    account.rename(context.azureName({ prefix: 'exst', maxLength: 24, hyphens: false }));
    account.patch({ tags: { classification: context.inputs.classification } });
    for (const blobs of context.find('storage/BlobService')) blobs.patch({ properties: { isVersioningEnabled: true } });
    return account;
  },
});
