/** Times `armature import` under ARM's read limit, and shows how it grows without one. Usage: scale.ts [limit|growth] */
import { startEmulator, type Emulator } from '../../dist/testing/emulator/index.js';
import { createWorkspace } from '../../dist/testing/control-plane/workspace.js';
import { armature, type Run } from './command.ts';

const READS = { size: 250, refillPerSecond: 25 };
const MOST_OVER_LIMIT = 1.2;
/** Ten times the resources may cost this many times as much. */
const MOST_GROWTH = 12;

const [only] = process.argv.slice(2);
const { folder, remove } = await createWorkspace('import');
try {
  if (only !== 'growth') await underLimit();
  if (only !== 'limit') await growth();
} finally {
  await remove();
}

async function underLimit(): Promise<void> {
  const { seconds, requests, refused } = await measure(1000, true);
  const allowed = (requests - refused - READS.size) / READS.refillPerSecond;
  console.log(
    `1000 resources under the read limit: ${requests} requests, ${refused} throttled, ${seconds.toFixed(1)} s; ` +
      `the limit allows ${allowed.toFixed(1)} s; ratio ${(seconds / allowed).toFixed(2)}`,
  );
  if (seconds > MOST_OVER_LIMIT * allowed) process.exitCode = 1;
}

async function growth(): Promise<void> {
  const [small, large] = [await measure(1000, false), await measure(10_000, false)];
  for (const { resources, requests, seconds, cpuSeconds, peakMiB } of [small, large]) {
    const cost = `${seconds.toFixed(1)} s, ${cpuSeconds.toFixed(1)} s of CPU, ${peakMiB.toFixed(0)} MiB at most`;
    console.log(`${resources} resources with no limit: ${requests} requests, ${cost}`);
  }
  if (large.cpuSeconds > MOST_GROWTH * small.cpuSeconds || large.peakMiB > MOST_GROWTH * small.peakMiB)
    process.exitCode = 1;
}

async function measure(
  resources: number,
  isLimited: boolean,
): Promise<Run & Record<'resources' | 'requests' | 'refused', number>> {
  const azure = await startEmulator({ throttle: isLimited && { reads: READS } });
  try {
    const subscription = `/subscriptions/${azure.credentials.subscriptionId}`;
    fill(azure, subscription, resources);
    const run = await armature(azure, folder, ['import', subscription]);
    if (!run.stderr.endsWith(`${resources} resources imported\n`))
      throw new Error(`not all was imported: ${run.stderr}`);
    const refused = azure.requests.filter(({ status }) => status === 429).length;
    return { ...run, resources, requests: azure.requests.length, refused };
  } finally {
    await azure.close();
  }
}

/** Each 100 are a group, and 11 times over: a network with 4 subnets, their security group with 2 rules, and an identity. */
function fill(azure: Emulator, subscription: string, resources: number): void {
  const location = 'westeurope';
  for (let group = 0; group < resources / 100; group++) {
    azure.put(`${subscription}/resourceGroups/group-${group}`, { location });
    for (let set = 0; set < 11; set++) {
      const idOf = (type: string): string =>
        `${subscription}/resourceGroups/group-${group}/providers/Microsoft.${type}/app-${group}-${set}`;
      const networkSecurityGroup = { id: idOf('Network/networkSecurityGroups') };
      const securityRules = [100, 200].map((priority) => ({
        name: `rule-${priority}`,
        properties: { priority, protocol: 'Tcp', access: 'Allow', direction: 'Inbound' },
      }));
      const subnets = [0, 1, 2, 3].map((at) => ({
        name: `net-${at}`,
        properties: { addressPrefix: `10.0.${at}.0/24`, networkSecurityGroup },
      }));
      const addressSpace = { addressPrefixes: ['10.0.0.0/16'] };
      azure.put(networkSecurityGroup.id, { location, properties: { securityRules } });
      azure.put(idOf('Network/virtualNetworks'), { location, properties: { addressSpace, subnets } });
      azure.put(idOf('ManagedIdentity/userAssignedIdentities'), { location });
    }
  }
}
