export type {
  ConnectionDetails,
  ExternalCall,
  ExternalClient,
  InProgress,
  Observation,
  Owners,
  Pin,
  ResourceSpec,
  SecretInput,
  Unchanged,
  WriteResult,
} from './external/client.js';
export type { Json, JsonObject } from './json/value.js';
export type { Connection } from './library/definition.js';
export type { Call, Handlers } from './library/handlers.js';
export type { Infer } from './library/infer.js';
export { defineKind, type DefinedKind, type Kind } from './library/kind.js';
export { createProvider, type Provider } from './library/provider.js';
export type { ObjectSchema, Schema } from './library/schema.js';
