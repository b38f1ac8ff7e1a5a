/** There is no DNS, so Crossplane reaches a function's Service through this, as its HTTPS proxy. */
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import type { V1Service } from '../../kube/built-in.js';
import type { KubeClient } from '../../kube/client.js';
import { portOf } from './deployment.js';
import type { Kubelet } from './kubelet.js';
import { splice } from './relay.js';

export interface ServiceProxy {
  readonly port: number;
  /** The socket that leads to a pod behind `name.namespace:port`. */
  readonly socketOf: (address: string) => Promise<string | undefined>;
  readonly stop: () => void;
}

const SERVICE = { apiVersion: 'v1', kind: 'Service', plural: 'services' };
/** Go reports the reason phrase as the error, so this is what a package from elsewhere shows in its conditions. */
const REFUSAL = 'the sandbox reaches only its own pods and registry: copy a package to $ARMATURE_REGISTRY to use it';

export async function startServiceProxy(kube: KubeClient, kubelet: Kubelet): Promise<ServiceProxy> {
  async function socketOf(address: string): Promise<string | undefined> {
    const [, name, namespace, port] = /^([\w-]+)\.([\w-]+):(\d+)$/.exec(address) ?? [];
    const service = name === undefined ? undefined : await kube.get<V1Service>(SERVICE, { namespace, name });
    const { selector, ports } = service?.spec ?? {};
    const target = ports?.find((each) => each.port === Number(port))?.targetPort;
    const [backend] = selector ? kubelet.select(selector) : [];
    return backend && target !== undefined ? backend.pod.socketOf(portOf(backend.container, target) ?? 0) : undefined;
  }

  async function tunnel(address: string, client: Socket): Promise<void> {
    const socket = await socketOf(address).catch(() => undefined);
    if (socket === undefined) return void client.end(`HTTP/1.1 502 ${REFUSAL}\r\n\r\n`);
    client.write('HTTP/1.1 200 OK\r\n\r\n');
    splice(client, socket);
  }

  const server = createServer((_request, response) => response.writeHead(502, REFUSAL).end());
  server.on('connect', ({ url = '' }, client: Socket) => {
    client.on('error', () => {});
    void tunnel(url, client);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { port: (server.address() as AddressInfo).port, socketOf, stop: () => void server.close() };
}
