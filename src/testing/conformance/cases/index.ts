import type { Case } from '../trial.js';
import { IMPORT } from './import.js';
import { LIFECYCLE } from './lifecycle.js';
import { ORPHANING } from './orphaning.js';
import { PAUSE } from './pause.js';
import { POLICIES } from './policies.js';
import { RESTORE } from './restore.js';
import { SECRETS } from './secrets.js';
import { UPTEST } from './uptest.js';
import { USAGES } from './usages.js';

export const CASES: readonly Case[] = [
  LIFECYCLE,
  IMPORT,
  PAUSE,
  POLICIES,
  ORPHANING,
  RESTORE,
  SECRETS,
  USAGES,
  UPTEST,
].flat();
