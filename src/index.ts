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
  WriteResult,
} from './external/client.js';
export type { Json, JsonObject } from './json/value.js';
