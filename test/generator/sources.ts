import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe } from '@jest/globals';
import { findPackage, readPackage } from '../../src/generator/sdk/packages.js';

export const ROOT = fileURLToPath(new URL('../../', import.meta.url));
export const SCHEMAS = `${ROOT}schemas`;
export const BICEP = fileURLToPath(new URL('../../../shared/bicep-types/', import.meta.url));

/** The resources of one of the pinned SDK packages. */
export function sdk(name: string) {
  return readPackage(findPackage(`@azure/arm-${name}`, SCHEMAS));
}

/** Tests on samples of Bicep's types, which are kept beside the checkout. Without them they show as skipped. */
export function describeBicepSamples(define: () => void) {
  if (existsSync(BICEP)) {
    describe("with samples of Bicep's types", () => {
      define();
    });
  } else if (process.env.ARMATURE_REQUIRE_RECORDINGS === '1') {
    throw new Error(`${BICEP} is missing, and ARMATURE_REQUIRE_RECORDINGS forbids skipping its tests`);
  } else {
    process.stderr.write("Skipping the tests on Bicep's types: ../shared/bicep-types is absent.\n");
    // oxlint-disable-next-line jest/no-disabled-tests -- a visible skip is the point
    describe.skip("with samples of Bicep's types", () => {
      define();
    });
  }
}
