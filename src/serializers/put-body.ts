import { overlay } from '../azure/drift/update/overlay.js';
import { asked } from '../azure/drift/writable.js';
import type { JsonObject } from '../json/value.js';
import type { ArmRequest } from './request.js';

/** The body of the PUT that creates the resource: its initial values under its body, without what only Azure sets. */
export function toPutBody({ body, initialBody }: Pick<ArmRequest, 'body' | 'initialBody'>): JsonObject {
  return overlay(asked(initialBody), asked(body));
}
