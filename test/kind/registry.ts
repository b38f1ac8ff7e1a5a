import { randomBytes } from 'node:crypto';
import type { Defer } from '../../src/testing/control-plane/parts.js';
import { deferCommand } from '../../src/testing/control-plane/workspace.js';
import { run } from '../../src/testing/programs/index.js';

const ADDRESSES = '{{with .NetworkSettings.Networks.kind}}{{.IPAddress}} {{.Gateway}}{{end}}';

async function docker(args: string[], stdin?: string) {
  return (await run('docker', args, { env: process.env, stdin })).trim();
}

/** A registry on kind's network. Crossplane reaches a private address without TLS, and the nodes are told to. */
export async function startRegistry(nodes: readonly string[], defer: Defer) {
  const name = `armature-registry-${randomBytes(4).toString('hex')}`;
  defer(deferCommand('docker', ['rm', '--force', '--volumes', name]));
  await docker(['run', '--detach', `--name=${name}`, '--network=kind', 'registry:3']);
  const [address = '', gateway = ''] = (await docker(['inspect', `--format=${ADDRESSES}`, name])).split(' ');
  const host = `${address}:5000`;

  const write = ['sh', '-c', 'mkdir -p "$0" && cat > "$0/hosts.toml"', `/etc/containerd/certs.d/${host}`];
  for (const node of nodes) await docker(['exec', '--interactive', node, ...write], `[host."http://${host}"]\n`);
  return { host, gateway };
}
