import type { Access } from './access.js';

/** What differs between a control plane of plain processes and one in kind. */
export interface Cluster {
  /** Resolves, with an administrator's access, once the API server is ready. */
  startApiServer(): Promise<Access>;
  /** Resolves once the controllers are at work. */
  startControllers(admin: Access): Promise<void>;
  restartApiServer(admin: Access): Promise<void>;
  /** Undoes whatever was started, even if that failed part-way. */
  stop(): Promise<void>;
}

/** Exists once the controller manager has begun its work. */
export const DEFAULT_ACCOUNT = '/api/v1/namespaces/default/serviceaccounts/default';
