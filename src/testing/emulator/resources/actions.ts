import type { Address } from '../address.js';
import { BY_LOCATION } from '../behaviours/behaviour.js';
import { behaviourOf } from '../behaviours/index.js';
import type { Cloud } from '../cloud.js';
import { refusal, type Call, type Reply } from '../http.js';
import { parseLeniently, sameText, textAt } from '../json.js';
import { accepted, chooseCourse } from './course.js';
import { requireEntry } from './lookup.js';
import { listPart } from './parts.js';
import type { Store } from '../state/store.js';
import { bodyOf, nameRefusal } from './validate.js';

/** POST `{id}/{name}`. */
export function act(cloud: Cloud, call: Call, address: Address, name: string): Reply {
  const { store, operations } = cloud;
  const listed = listPart(store, address, name);
  if (listed) return listed;
  const entry = requireEntry(store, address);
  const { actions = {}, type } = entry.behaviour;
  const action = Object.entries(actions).find(([known]) => sameText(known, name))?.[1];
  if (!action) throw refusal(404, 'ActionNotFound', `${type} has no action '${name}'.`);

  const { result, changed } = action.run(entry.body, parseLeniently(call.text), entry.address);
  const { pattern, ms, error } = chooseCourse(cloud, call, action.pattern ?? { status: 200 }, BY_LOCATION);
  if (changed && !error) store.update(entry, changed);

  const reply = { status: 200, body: result };
  if (!pattern.poll) return reply;
  return accepted(cloud, call, pattern, operations.begin({ address, ms, error, finish: () => reply }));
}

export function checkNameAvailability(store: Store, call: Call): Reply {
  const body = bodyOf(call);
  const refusal = nameRefusal(store, behaviourOf(textAt(body, 'type') ?? ''), textAt(body, 'name') ?? '');
  if (!refusal) return { status: 200, body: { nameAvailable: true } };
  const reason = refusal.reply.status === 409 ? 'AlreadyExists' : 'Invalid';
  return { status: 200, body: { nameAvailable: false, reason, message: refusal.message } };
}
