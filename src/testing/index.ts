export type { ConformanceOptions, ConformanceProbe, ConformanceResult, ProbedResource } from './conformance/api.js';
export { conformanceCases, runConformance } from './conformance/run.js';
export { startControlPlane, type ControlPlane, type ControlPlaneOptions } from './control-plane/index.js';
export { createTestCluster, type TestCluster, type TestObject } from './in-memory/cluster.js';
export * from './emulator/index.js';
