import { buildGoProvider as buildAt } from '../../bench/scale/go.js';
import { inRepository } from '../runtime/library/support.js';

export { go, GO_MODULE } from '../../bench/scale/go.js';

/** A backstop for a first build, which compiles Kubernetes's client libraries. */
export const GO_BUILD_MS = 1_800_000;

/** Returns the program's path. */
export const buildGoProvider = () => buildAt(inRepository('.cache/go-provider'));
