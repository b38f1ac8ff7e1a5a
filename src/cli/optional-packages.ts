/** Azure's SDK, gRPC and the bundler are optional peers, so that whoever needs only the runtime goes without them. */
import { messageOf } from '../kube/errors.js';

/** The message of an error. For a peer that is missing, it says how to install that one and those that go with it. */
export function explainMissing(error: unknown, peers: Readonly<Record<string, string>>): string {
  // In Node's words, or in the bundler's.
  const named = /(?:Cannot find package '|Could not resolve ")((?:@[\w-]+\/)?[\w-]+)/;
  const [, missing = ''] = named.exec(messageOf(error)) ?? [];
  if (!Object.hasOwn(peers, missing)) return messageOf(error);
  const together = Object.entries(peers).filter(([name]) => purposeOf(name) === purposeOf(missing));
  const specs = together.map(([name, range]) => `"${name}@${range}"`).join(' ');
  return `this needs ${purposeOf(missing)}, which Armature does not bring along. Install it beside Armature:\n  npm install ${specs}`;
}

function purposeOf(peer: string): string {
  if (peer.startsWith('@azure/')) return "Azure's SDK";
  return peer === 'esbuild' ? 'the bundler' : 'gRPC';
}
