import type { ObjectName, ResourceType } from './objects.js';

export type Query = Readonly<Record<string, string | number | undefined>>;

/** The path of a kind's objects in one namespace, or in all of them. */
export function collectionPath({ apiVersion, plural }: ResourceType, namespace?: string): string {
  const slash = apiVersion.indexOf('/');
  const version = segment('API version', apiVersion.slice(slash + 1));
  const root = slash < 0 ? '/api' : `/apis/${segment('API group', apiVersion.slice(0, slash))}`;
  const scope = namespace === undefined ? '' : `/namespaces/${segment('namespace', namespace)}`;
  return `${root}/${version}${scope}/${segment('plural', plural)}`;
}

export function objectPath(type: ResourceType, { namespace, name }: ObjectName): string {
  return `${collectionPath(type, namespace)}/${segment('name', name)}`;
}

export function withQuery(path: string, query: Query): string {
  const search = new URLSearchParams();
  for (const [name, value] of Object.entries(query)) if (value !== undefined) search.set(name, String(value));
  return search.size > 0 ? `${path}?${search.toString()}` : path;
}

/** Names come from users. Encoding is not enough, because the API server decodes `%2F` before it routes. */
function segment(role: string, value: string): string {
  if (!value || value === '.' || value === '..' || /[/%]/.test(value) || !value.isWellFormed()) {
    throw new Error(
      `${JSON.stringify(value)} is not a valid Kubernetes ${role}: it must not be empty, "." or "..", or contain "/" or "%"`,
    );
  }
  return encodeURIComponent(value);
}

export function hostAndPort(host: string, port: number | string): string {
  return `${host.includes(':') ? `[${host}]` : host}:${port}`;
}
