export type { Emulator, EmulatorOptions, Fault, LoggedRequest, Resource } from './api.js';
export { startEmulator } from './start.js';
