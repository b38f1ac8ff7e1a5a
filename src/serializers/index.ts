export { fromAso, type AsoLookups } from './aso.js';
export type { AsoTarget } from './aso/inputs.js';
export { fromCrossplane, type ArmResourceParameters, type CrossplaneResource } from './crossplane.js';
export type { ArmRequest } from './request.js';
