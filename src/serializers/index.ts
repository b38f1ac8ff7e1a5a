export { fromAso, type AsoLookups } from './aso.js';
export type { AsoTarget } from './aso/inputs.js';
export { fromCrossplane, type ArmResourceParameters, type CrossplaneResource } from './crossplane.js';
export { toPutBody } from './put-body.js';
export type { ArmRequest } from './request.js';
export { toTemplate, type ArmTemplate, type TemplateOptions, type TemplateRequest } from './template/index.js';
