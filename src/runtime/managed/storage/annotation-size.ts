import { formatBytes } from '../../../json/size.js';
import { ANNOTATION_BYTES, ANSWER_BYTES } from '../../limits.js';
import { LAST_APPLIED, STATE } from '../../wire.js';

/**
 * Throws unless these annotations can be stored. Before a write they must also leave space for what comes of it, or the
 * write would be sent and could not be remembered: for its answer, and for the state to grow by as much again.
 */
export function checkAnnotationSize(annotations: Readonly<Record<string, string>>, beforeWrite: boolean): void {
  const state = Buffer.byteLength(annotations[STATE] ?? '');
  const others = Buffer.byteLength(Object.entries(annotations).flat().join('')) - state;
  const needed = beforeWrite ? 2 * state + ANSWER_BYTES : state;
  if (others + needed <= ANNOTATION_BYTES) return;
  const remedy = LAST_APPLIED in annotations ? `remove ${LAST_APPLIED} and apply with --server-side` : 'remove some';
  throw new Error(
    `${STATE} needs ${formatBytes(needed)} and the other annotations take ${formatBytes(others)}, but Kubernetes ` +
      `allows ${formatBytes(ANNOTATION_BYTES)} in all${beforeWrite ? ', so nothing was sent' : ''}; ` +
      (others > state ? remedy : 'move part of the spec to objects of its own'),
  );
}
