import type { Row } from '../behaviour.js';
import { APPS } from './apps.js';
import { COMPUTE } from './compute.js';
import { CONTAINERS } from './containers.js';
import { COSMOS_DB } from './cosmos-db.js';
import { FLEXIBLE_SERVERS } from './flexible-servers.js';
import { GATEWAYS } from './gateways.js';
import { GOVERNANCE } from './governance.js';
import { MESSAGING } from './messaging.js';
import { MONITORING } from './monitoring.js';
import { NETWORK } from './network.js';
import { CACHES } from './redis.js';
import { SERVICES } from './services.js';
import { SQL } from './sql.js';
import { STORAGE } from './storage.js';
import { WEB } from './web.js';

/**
 * What each type fills in, drops and respells, as recorded traffic shows it. `npm run measure:emulator` holds out the
 * types that are not in the default package: add nothing here for one of those from its recordings.
 */
export const ANSWERS: readonly Row[] = [
  APPS,
  CACHES,
  COMPUTE,
  CONTAINERS,
  COSMOS_DB,
  FLEXIBLE_SERVERS,
  GATEWAYS,
  GOVERNANCE,
  MESSAGING,
  MONITORING,
  NETWORK,
  SERVICES,
  SQL,
  STORAGE,
  WEB,
].flat();
