import { ArmClient } from '../../azure/http/client.js';
import { CLOUDS, type Cloud } from '../../azure/http/identity/clouds.js';
import type { Identity } from '../../azure/http/identity/credentials.js';
import type { ExternalClient } from '../client.js';
import { ArmExternalClient, type ArmClientOptions } from './client.js';
import type { ArmSpec } from './spec.js';

export type { Cloud } from '../../azure/http/identity/clouds.js';
export type { Identity } from '../../azure/http/identity/credentials.js';
export type { Baseline } from '../../azure/drift/baseline.js';
export { findDrift, recordBaseline } from '../../azure/drift/drift.js';
export type { ArmSpec } from './spec.js';

/** Who the ARM client acts as, in which cloud, and how it behaves. */
export interface ConnectOptions extends ArmClientOptions {
  readonly identity: Identity;
  /** The default is the public cloud. */
  readonly cloud?: Cloud;
}

/** The `ExternalClient` for Azure. It signs in on first use, and is meant to be kept and shared by all objects. */
export function createArmExternalClient(options: ConnectOptions): ExternalClient<ArmSpec> {
  const arm = ArmClient.connect(options.identity, options.cloud ?? CLOUDS.public, { waitsOutThrottling: false });
  return new ArmExternalClient(arm, options);
}
