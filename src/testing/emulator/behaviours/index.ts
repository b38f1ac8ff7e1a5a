import { APPS } from './apps.js';
import { AUTHORIZATION } from './authorization.js';
import { GENERIC, type Behaviour, type Row } from './behaviour.js';
import { combine } from './combine.js';
import { DATABASES } from './databases.js';
import { DEPLOYMENT } from './deployments.js';
import { KEY_VAULT } from './key-vault.js';
import { KEYED_SERVICES } from './keyed-services.js';
import { KUBERNETES } from './kubernetes.js';
import { MESSAGING } from './messaging.js';
import { MONITORING } from './monitoring.js';
import { NETWORK } from './network.js';
import { OTHERS } from './others.js';
import { POSTGRESQL } from './postgresql.js';
import { STORAGE } from './storage.js';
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
  VERBS,
].flat();

const TABLE = new Map<string, Behaviour>();
for (const row of ROWS) TABLE.set(row.type.toLowerCase(), combine(behaviourOf(row.type), row));

export const SOFT_DELETED: readonly Row[] = ROWS.filter(({ softDelete }) => softDelete);
export const REFERRING: readonly Row[] = ROWS.filter(({ references }) => references);

export function behaviourOf(type: string): Behaviour {
  return TABLE.get(type.toLowerCase()) ?? { ...GENERIC, type };
}
