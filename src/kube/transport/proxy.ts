import { BlockList, isIP } from 'node:net';

const LOOPBACK = 'localhost,127.0.0.0/8,::1';

/** The proxy that the environment names for `server`, by Go's rules, which are kubectl's. Node's own know no CIDR. */
export function proxyFor(server: string, env: NodeJS.ProcessEnv): string | undefined {
  const variable = (name: string): string => env[name] || env[name.toLowerCase()] || '';
  const url = URL.parse(server);
  const proxy = variable(url?.protocol === 'http:' ? 'HTTP_PROXY' : 'HTTPS_PROXY');
  const exceptions = `${LOOPBACK},${variable('NO_PROXY')}`.toLowerCase().split(',');
  if (!url || !proxy || exceptions.some((entry) => covers(entry.trim(), url))) return undefined;
  return proxy.includes('://') ? proxy : `http://${proxy}`;
}

/** An entry is `*`, a CIDR range, or an address or a domain with an optional port. `.x` leaves out `x` itself. */
function covers(entry: string, url: URL): boolean {
  if (entry === '*') return true;
  const host = unbracketed(url.hostname);
  const [, network = '', bits] = /^(.+)\/(\d+)$/.exec(entry) ?? [];
  if (bits) return isInRange(host, network, Number(bits));

  const [, name = entry, port] = (!isIP(entry) && /^(.*):(\d+)$/.exec(entry)) || [];
  if (port && port !== (url.port || (url.protocol === 'http:' ? '80' : '443'))) return false;
  const domain = unbracketed(name).replace(/^\*\./, '.');
  return host === domain || (domain !== '' && !isIP(host) && host.endsWith(domain.replace(/^\.?/, '.')));
}

function isInRange(host: string, network: string, bits: number): boolean {
  const version = isIP(host);
  if (version === 0 || isIP(network) !== version || bits > (version === 4 ? 32 : 128)) return false;
  const family = version === 4 ? 'ipv4' : 'ipv6';
  const range = new BlockList();
  range.addSubnet(network, bits, family);
  return range.check(host, family);
}

function unbracketed(host: string): string {
  return host.replace(/^\[|\]$/g, '');
}
