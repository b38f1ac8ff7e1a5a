export * from '../external/arm/index.js';
export { createAzureProvider } from './custom.js';
export type { Hook } from './provider.js';
