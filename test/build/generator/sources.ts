import { fileURLToPath } from 'node:url';
import { readPythonPackages } from '../../../src/build/generator/python/operations.js';
import { findPackage, readPackage } from '../../../src/build/generator/sdk/packages.js';
import { describeShared } from '../../support/recordings.js';

export const ROOT = fileURLToPath(new URL('../../../', import.meta.url));
export const SCHEMAS = `${ROOT}schemas`;
export const BICEP = fileURLToPath(new URL('../../../../shared/bicep-types/', import.meta.url));

/** The resources of one of the pinned SDK packages: by the end of its name in npm, or by its path in Python's `azure`. */
export function sdk(name: string) {
  if (name.includes('/')) return readPythonPackages(`${SCHEMAS}/site-packages/azure/${name}`);
  return readPackage(findPackage(`@azure/arm-${name}`, SCHEMAS));
}

/** Tests on samples of Bicep's types, which are kept beside the checkout. Without them they show as skipped. */
export function describeBicepSamples(define: () => void) {
  describeShared("with samples of Bicep's types", 'bicep-types', define);
}
