import type { Row } from '../behaviour.js';
import { COMPUTE } from './compute.js';
import { CONTAINERS } from './containers.js';
import { DATABASES } from './databases.js';
import { MESSAGING } from './messaging.js';
import { MONITORING } from './monitoring.js';
import { NETWORK } from './network.js';
import { SERVICES } from './services.js';
import { STORAGE } from './storage.js';
import { WEB } from './web.js';

/**
 * What each type fills in, drops and respells, as recorded traffic shows it. `npm run measure:emulator` holds a quarter
 * of the types out: add nothing here for one of those from its recordings.
 */
export const ANSWERS: readonly Row[] = [
  COMPUTE,
  CONTAINERS,
  DATABASES,
  MESSAGING,
  MONITORING,
  NETWORK,
  SERVICES,
  STORAGE,
  WEB,
].flat();
