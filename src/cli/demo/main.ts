import { fileURLToPath } from 'node:url';
import { statusOf, untilSignalled } from '../../runtime/library/command/signals.js';
import { messageOf } from '../../kube/errors.js';
import { startSandbox } from '../../testing/sandbox/index.js';
import { tour } from './tour.js';

const EXAMPLES = fileURLToPath(new URL('../../../examples', import.meta.url));
const KINDS = [
  'resourcegroups',
  'virtualnetworks',
  'subnets',
  'storageaccounts',
  'userassignedidentities',
  'roleassignments',
].map((plural) => `${plural}.*`);

const signal = untilSignalled();
console.log('Armature demo. Kubernetes is real. Azure is EMULATED on this machine: nothing reaches the real one.\n');
try {
  const sandbox = await startSandbox({ kinds: KINDS, providerArgs: ['--poll=2s'], progress: console.error, signal });
  await tour(sandbox, EXAMPLES, signal).finally(sandbox.stop);
} catch (error) {
  if (!signal.aborted) console.error(`The demo failed: ${messageOf(error)}`);
  process.exitCode = signal.aborted ? statusOf(signal.reason as NodeJS.Signals) : 1;
}
