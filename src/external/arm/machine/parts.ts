/** Completes a read with the parts that the resource's own GET leaves out. */
import { isReadToCompare, partsOf } from '../../../azure/catalog/parts.js';
import type { Part } from '../../../azure/catalog/protocol.js';
import { pathsOf } from '../../../azure/drift/drift.js';
import { sets, unite } from '../../../azure/drift/shape.js';
import type { LiveResource } from '../../../azure/http/client.js';
import { setAt } from '../../../json/access.js';
import { parsePath } from '../../../json/path.js';
import type { Wanted } from '../wanted.js';
import type { Need, SpecFacts } from './decision.js';
import type { AtRest } from './state.js';

interface Completed {
  readonly facts: SpecFacts;
  readonly live: LiveResource;
  /** The paths of the parts that Azure would not show. */
  readonly unread: readonly string[];
}

/** The parts that are compared: those in which the spec sets something, or did. Any other costs no request. */
export function comparedParts(known: AtRest, wanted: Wanted, live: LiveResource): Part[] {
  const parts = partsOf(wanted.type, live.body).filter(isReadToCompare);
  if (parts.length === 0) return [];
  const paths = unite('baseline' in known ? known.baseline.paths : undefined, pathsOf(wanted));
  return parts.filter(({ path }) => sets(paths, parsePath(path)));
}

export function withParts(facts: SpecFacts, live: LiveResource, parts: readonly Part[]): Completed | Need {
  const missing = parts.filter(({ path }) => !facts.parts?.[path]);
  if (missing.length > 0) return { read: 'parts', parts: missing };
  const [read, unread] = [[...(facts.wanted.partsRead ?? [])], [] as string[]];
  let { body } = live;
  for (const { path } of parts) {
    const answer = facts.parts?.[path];
    if (answer && 'value' in answer) {
      body = setAt(body, parsePath(path), answer.value);
      read.push(path);
    } else unread.push(path);
  }
  const kept = parts.filter(({ path, carried }) => !carried && unread.includes(path)).map(({ path }) => path);
  const wanted = { ...facts.wanted, partsRead: read, partsUnread: [...(facts.wanted.partsUnread ?? []), ...kept] };
  return { facts: { ...facts, wanted }, live: { ...live, body }, unread };
}
