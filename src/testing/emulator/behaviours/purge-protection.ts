import { refusal } from '../http.js';
import { valueAt } from '../json.js';
import type { Behaviour } from './behaviour.js';

const PATH = 'properties.enablePurgeProtection';

/** Once it is on, a PUT can turn it off neither by saying so nor by leaving it out. */
export const PURGE_PROTECTION: Partial<Behaviour> = {
  check({ sent, previous }) {
    if (valueAt(previous, PATH) !== true || valueAt(sent, PATH) !== false) return;
    throw refusal(400, 'BadRequest', 'Enabling purge protection is irreversible.');
  },
  kept: [PATH],
};
