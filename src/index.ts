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
export type { Connection } from './runtime/library/definition.js';
export type { Call, Handlers } from './runtime/library/handlers.js';
export type { Infer } from './runtime/library/infer.js';
export { defineKind, type DefinedKind, type Kind } from './runtime/library/kind.js';
export { createProvider, type Provider } from './runtime/library/provider.js';
export type { ObjectSchema, Schema } from './runtime/library/schema.js';
