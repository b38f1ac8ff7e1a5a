import { randomBytes } from 'node:crypto';
import { deferCommand } from '../../src/testing/control-plane/workspace.js';
import { run } from '../../src/testing/programs/index.js';

const ADDRESSES = '{{with .NetworkSettings.Networks.kind}}{{.IPAddress}} {{.Gateway}}{{end}}';

async function docker(args: string[], stdin?: string) {
  return (await run('docker', args, { env: process.env, stdin })).trim();
}

/**
 * A registry on kind's network. Packages are pushed to it on loopback, and pulled by its private address, which
 * Crossplane reaches without TLS. The nodes have to be told to do the same.
 */
export async function startRegistry(nodes: readonly string[], defer: (cleanup: () => Promise<void>) => void) {
  const name = `armature-registry-${randomBytes(4).toString('hex')}`;
  defer(deferCommand('docker', ['rm', '--force', '--volumes', name]));
  await docker(['run', '--detach', `--name=${name}`, '--network=kind', '--publish=127.0.0.1::5000', 'registry:3']);
  const [address = '', gateway = ''] = (await docker(['inspect', `--format=${ADDRESSES}`, name])).split(' ');
  const inside = `${address}:5000`;

  const write = ['sh', '-c', 'mkdir -p "$0" && cat > "$0/hosts.toml"', `/etc/containerd/certs.d/${inside}`];
  for (const node of nodes) await docker(['exec', '--interactive', node, ...write], `[host."http://${inside}"]\n`);
  return { inside, outside: await docker(['port', name, '5000/tcp']), gateway };
}
