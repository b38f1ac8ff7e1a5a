import { textIn } from '../../../json/access.js';
import type { JsonObject } from '../../../json/value.js';
import { EXTERNAL_NAME, REPLACES } from '../../../runtime/wire.js';
import { asReplaced, mayWrite } from '../handover.js';
import type { Composite, Desired } from './composite.js';

export function replacedBy(successor: JsonObject | undefined): string {
  return textIn(successor, 'metadata', 'annotations', REPLACES);
}

/** The entry of the object that this one replaces, while that exists. */
export function predecessorOf(successor: JsonObject, { observed }: Composite): string | undefined {
  return [...observed].find(([, live]) => asReplaced(live) === replacedBy(successor))?.[0];
}

/**
 * A successor that leaves its Composition hands its resource back. So where the resource is no longer wanted at all, the
 * successor stays: until upjet's object has gone, which proves that no later step asks for it, and then for one more
 * round, to lose the annotation.
 */
export function retiring(
  composite: Composite,
  isUnwanted: (key: string, live: JsonObject) => boolean,
): [string, Desired][] {
  return [...composite.observed]
    .filter(([key, live]) => replacedBy(live) !== '' && mayWrite(live) && isUnwanted(key, live))
    .map(([key, live]) => {
      const { apiVersion, kind, spec } = live;
      const { name, namespace, labels, annotations: all } = live.metadata as JsonObject;
      const predecessor = predecessorOf(live, composite);
      const isInDoubt = predecessor !== undefined && !composite.rendered.has(predecessor);
      const annotations = {
        [EXTERNAL_NAME]: textIn(all, EXTERNAL_NAME),
        [REPLACES]: isInDoubt ? replacedBy(live) : undefined,
      };
      return [
        key,
        { object: { apiVersion, kind, metadata: { name, namespace, labels, annotations }, spec }, isReady: true },
      ];
    });
}
