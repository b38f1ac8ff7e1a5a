export * from './conformance/index.js';
export { startControlPlane, type ControlPlane, type ControlPlaneOptions } from './control-plane/index.js';
export * from './emulator/index.js';
