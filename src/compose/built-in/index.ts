import { containerApp } from './container-app.js';
import { mysql } from './mysql.js';
import { postgres } from './postgres.js';
import { storage } from './storage.js';

/** The modules that come with Armature, by type. */
export const builtIn = {
  'host.containerapp': containerApp,
  'db.postgres': postgres,
  'db.mysql': mysql,
  storage,
} as const;
