export { parseArmId, sameArmId, type ArmId } from './parse.js';
export { resolveArmId, type ArmIdParts } from './resolve.js';
