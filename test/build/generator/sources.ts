import { fileURLToPath } from 'node:url';
import { findPackage, readPackage } from '../../../src/build/generator/sdk/packages.js';
import { describeShared } from '../../support/recordings.js';

export const ROOT = fileURLToPath(new URL('../../../', import.meta.url));
export const SCHEMAS = `${ROOT}schemas`;
export const BICEP = fileURLToPath(new URL('../../../../shared/bicep-types/', import.meta.url));

/** The resources of one of the pinned SDK packages. */
export function sdk(name: string) {
  return readPackage(findPackage(`@azure/arm-${name}`, SCHEMAS));
}

/** Tests on samples of Bicep's types, which are kept beside the checkout. Without them they show as skipped. */
export function describeBicepSamples(define: () => void) {
  describeShared("with samples of Bicep's types", 'bicep-types', define);
}
