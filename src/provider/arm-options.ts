import { flag, list, object, text, type Fields, type Schema } from '../runtime/crds/schema.js';

const TEXT: Schema = { type: 'string', minLength: 1 };

export const DEPENDENCIES: Schema = list(
  'Objects of this namespace that are created before this one, and deleted after it.',
  {
    type: 'object',
    properties: { apiVersion: TEXT, kind: TEXT, name: TEXT },
    required: ['apiVersion', 'kind', 'name'],
  },
  { maxItems: 256 },
);

const OPTIONS: Fields = {
  adopt: flag('Take over a resource that already exists. Deleting the object then deletes it.'),
  via: text('Direct, the default, writes with a PUT. Deployment wraps each write in an ARM Deployment.', {
    enum: ['Direct', 'Deployment'],
  }),
  updateMode: text('Merge, the default, keeps what the spec does not mention. Replace keeps only child resources.', {
    enum: ['Merge', 'Replace'],
  }),
  ignoreChanges: list('Paths that are sent with the create, and afterwards left as Azure has them.', TEXT),
  afterCreate: list('Paths that the create leaves out, and an update then sets.', TEXT),
  dependsOn: DEPENDENCIES,
  omit: list('Paths that are never sent.', TEXT),
  deleteContents: flag('Delete it even if it is not known to be empty, with all that it holds.'),
  recreate: flag('Make a resource that holds data anew, empty, if it vanishes from Azure.'),
  softDeleted: text('What to do when a soft-deleted resource of the same ID holds the name. The default is Fail.', {
    enum: ['Fail', 'Recover', 'Purge'],
  }),
  connectionKeys: text("Upjet gives the connection Secret provider-upjet-azure's keys. The default is Armature.", {
    enum: ['Armature', 'Upjet'],
  }),
  connectionDetails: list(
    'The keys of the connection Secret.',
    object(
      'One key.',
      {
        name: text('The key in the Secret.', { pattern: '^[-._a-zA-Z0-9]+$' }),
        path: text('Where the value is, in the resource or in the result of the action.', { minLength: 1 }),
        action: text('A POST action that only reads, such as listKeys.', { pattern: '^\\w+$' }),
      },
      { required: ['name', 'path'] },
    ),
    { 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': ['name'] },
  ),
};

/** `spec.arm`, which every kind has. Only one that speaks several API versions has a choice of them. */
export function armOptions(apiVersions?: readonly string[]): Schema {
  const choice = apiVersions && {
    apiVersion: text(`The API version that Azure is called with. The default is ${apiVersions[0]}.`, {
      enum: apiVersions,
    }),
  };
  return object('How the provider treats the resource. Paths lead into the body.', { ...choice, ...OPTIONS });
}
