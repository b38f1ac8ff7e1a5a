import type { JsonObject } from '../../json/value.js';
import { configTypes } from '../configs/config.js';
import {
  AGE_COLUMN,
  column,
  CONDITIONS,
  crd,
  flag,
  integer,
  object,
  text,
  type Fields,
  type Schema,
} from './schema.js';

export interface ConfigCrdParts {
  readonly apiVersion: string;
  /** The provider's short name. */
  readonly category: string;
  /** The values of `credentials.source` that the provider understands. */
  readonly sources: readonly string[];
  /** What the provider adds to the spec, beside `credentials`. */
  readonly spec: Fields;
  readonly required?: readonly string[] | undefined;
}

const FREEZE = flag('Hold back every create, update and deletion under this config, and go on observing.');

/** The CRDs of `ProviderConfig`, `ClusterProviderConfig` and `ProviderConfigUsage`. */
export function configCrds({ apiVersion, category, sources, spec, required = [] }: ConfigCrdParts): JsonObject[] {
  const types = configTypes(apiVersion);
  const categories = ['crossplane', 'providerconfig', category];
  const config = {
    categories,
    columns: [AGE_COLUMN, column('SECRET-NAME', '.spec.credentials.secretRef.name', 1)],
    fields: {
      spec: object(
        'How to connect.',
        { credentials: credentials(sources), freeze: FREEZE, ...spec },
        { required: ['credentials', ...required] },
      ),
      status: object('Who uses it.', { conditions: CONDITIONS, users: integer('How many managed resources use it.') }),
    },
  };
  return [
    crd({ ...config, type: types.namespaced, scope: 'Namespaced', description: 'Connects one namespace.' }),
    crd({ ...config, type: types.cluster, scope: 'Cluster', description: 'Connects any namespace.' }),
    crd({
      type: types.usage,
      scope: 'Namespaced',
      description: 'Records that a managed resource uses a config. The provider writes these.',
      categories,
      columns: [
        AGE_COLUMN,
        column('CONFIG-NAME', '.providerConfigRef.name'),
        column('RESOURCE-KIND', '.resourceRef.kind'),
        column('RESOURCE-NAME', '.resourceRef.name'),
      ],
      fields: {
        providerConfigRef: allRequired('The config.', ['kind', 'name']),
        resourceRef: allRequired('The managed resource.', ['apiVersion', 'kind', 'name']),
      },
    }),
  ];
}

function credentials(sources: readonly string[]): Schema {
  const secret = {
    name: text("The Secret's name."),
    namespace: text("The Secret's namespace. A ProviderConfig always reads its own."),
  };
  const secretRef = { ...secret, key: text('The key that holds the credentials.') };
  const connectionSecretRef = object('For the source ConnectionSecret. All its keys are read.', secret, {
    required: ['name'],
  });
  const fields = {
    source: text('Where the credentials come from.', { enum: sources }),
    secretRef: object('For the source Secret.', secretRef, { required: ['name', 'key'] }),
    ...(sources.includes('ConnectionSecret') && { connectionSecretRef }),
    env: allRequired('For the source Environment.', ['name']),
    fs: allRequired('For the source Filesystem.', ['path']),
  };
  return object('Who the provider acts as.', fields, { required: ['source'] });
}

function allRequired(description: string, required: readonly string[]): Schema {
  return object(description, Object.fromEntries(required.map((name) => [name, { type: 'string' }])), { required });
}
