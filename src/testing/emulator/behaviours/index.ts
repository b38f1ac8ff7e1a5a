import { ANSWERS } from './answers/index.js';
import { NAMESPACES } from './answers/namespaces.js';
import { APPS } from './apps.js';
import { AUTHORIZATION } from './authorization.js';
import { GENERIC, type Behaviour, type Row } from './behaviour.js';
import { combine } from './combine.js';
import { COMPUTE } from './compute.js';
import { CONNECTIVITY } from './connectivity.js';
import { COSMOS_DB } from './cosmos-db.js';
import { DATABASES } from './databases.js';
import { DELETIONS } from './deletions.js';
import { DEPLOYMENT } from './deployments.js';
import { DERIVED } from './derived.js';
import { ENDPOINTS } from './endpoints.js';
import { KEY_VAULT } from './key-vault.js';
import { KEYED_SERVICES } from './keyed-services.js';
import { KUBERNETES } from './kubernetes.js';
import { MASKS } from './masks.js';
import { MESSAGING } from './messaging.js';
import { MONITORING } from './monitoring.js';
import { NETWORK } from './network.js';
import { OTHERS } from './others.js';
import { POSTGRESQL } from './postgresql.js';
import { SQL } from './sql.js';
import { STATUSES } from './statuses.js';
import { STORAGE } from './storage.js';
import { UPDATES } from './updates.js';
import { VERBS } from './verbs.js';
import { WEB } from './web.js';

const ROWS = [
  APPS,
  AUTHORIZATION,
  DATABASES,
  DEPLOYMENT,
  KEY_VAULT,
  KEYED_SERVICES,
  KUBERNETES,
  MESSAGING,
  MONITORING,
  NETWORK,
  OTHERS,
  POSTGRESQL,
  STORAGE,
  WEB,
  COMPUTE,
  CONNECTIVITY,
  COSMOS_DB,
  DELETIONS,
  DERIVED,
  ENDPOINTS,
  MASKS,
  SQL,
  STATUSES,
  UPDATES,
  VERBS,
  ANSWERS,
].flat();

/** What a type does before any row of its own, by `usualKey`. */
const USUAL = new Map<string, Behaviour>();
for (const [services, levels, habits] of NAMESPACES) {
  const paths = { parents: ['a'], children: ['a/b'], all: ['a', 'a/b'] }[levels];
  for (const type of services.flatMap((service) => paths.map((path) => `Microsoft.${service}/${path}`))) {
    USUAL.set(usualKey(type), combine(usual(type), { ...habits, type }));
  }
}

const TABLE = new Map<string, Behaviour>();
for (const row of ROWS) TABLE.set(row.type.toLowerCase(), combine(behaviourOf(row.type), row));

export const SOFT_DELETED: readonly Row[] = ROWS.filter(({ softDelete }) => softDelete);
export const REGIONAL: readonly Row[] = ROWS.filter(({ location }) => location === 'compact' || location === 'display');
export const REFERRING: readonly Row[] = ROWS.filter(({ references }) => references);

export function behaviourOf(type: string): Behaviour {
  return TABLE.get(type.toLowerCase()) ?? usual(type);
}

function usual(type: string): Behaviour {
  return { ...(USUAL.get(usualKey(type)) ?? GENERIC), type };
}

function usualKey(type: string): string {
  const [namespace, ...levels] = type.toLowerCase().split('/');
  return `${namespace} ${levels.length > 1 ? 'children' : 'parents'}`;
}
