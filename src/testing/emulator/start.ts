import { randomBytes, randomUUID } from 'node:crypto';
import type { Emulator, EmulatorOptions } from './api.js';
import { backDoor } from './back-door.js';
import { createCloud } from './cloud.js';
import { receive } from './gateway/gateway.js';
import { listen } from './server.js';

/** Starts an emulator with one tenant, one application and one empty subscription. */
export async function startEmulator(options: EmulatorOptions = {}): Promise<Emulator> {
  const subscriptionId = randomUUID();
  const cloud = createCloud(subscriptionId, options);
  const { tenant, faults, operations } = cloud;
  const principal = { clientId: randomUUID(), clientSecret: randomBytes(20).toString('hex') };
  tenant.addPrincipal(principal);

  return {
    ...(await listen((call) => tenant.answer(call) ?? receive(cloud, call))),
    ...backDoor(cloud),
    credentials: { tenantId: tenant.id, ...principal, subscriptionId },
    requests: cloud.requests,
    deployedRequests: cloud.deployedRequests,
    tokenRequests: tenant.requests,
    addPrincipal: (added) => tenant.addPrincipal(added),
    expireTokens: () => tenant.expireTokens(),
    inject(fault) {
      // A deployment that was due before now must not meet the fault.
      operations.catchUp();
      return faults.inject(fault);
    },
    expireOperations: () => operations.expire(),
  };
}
