import { AUTHORIZATION } from './authorization.js';
import { GENERIC, type Behaviour } from './behaviour.js';
import { NETWORK } from './network.js';
import { OTHERS } from './others.js';
import { POSTGRESQL } from './postgresql.js';
import { STORAGE } from './storage.js';

const TABLE = new Map<string, Behaviour>(
  [...AUTHORIZATION, ...NETWORK, ...POSTGRESQL, ...STORAGE, ...OTHERS].map((row) => [
    row.type.toLowerCase(),
    { ...GENERIC, ...row },
  ]),
);

export function behaviourOf(type: string): Behaviour {
  return TABLE.get(type.toLowerCase()) ?? { ...GENERIC, type };
}
