export type { ConformanceOptions, ConformanceProbe, ConformanceResult, ProbedResource } from './api.js';
export { conformanceCases, runConformance } from './run.js';
