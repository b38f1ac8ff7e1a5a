/** The quick run takes a tenth of an exhaustive test's cases, and always the same ones. Other runs take all. */
export const STRIDE = process.env.ARMATURE_TEST_QUICK === undefined ? 1 : 10;

export const sample = <T>(cases: readonly T[]) => cases.filter((_, at) => at % STRIDE === 0);

/** For a property's `numRuns`. */
export const runs = (count: number) => Math.ceil(count / STRIDE);
