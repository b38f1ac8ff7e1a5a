/** The request for each operation on a resource, by its type's descriptor and overrides. */
import { descriptorOf, type Subject } from '../../azure/catalog/facts.js';
import { overridesFor } from '../../azure/catalog/overrides.js';
import type { Call } from '../../azure/catalog/protocol.js';
import type { Request, LiveResource } from '../../azure/http/client.js';
import { withoutFinalSlash } from '../../identifiers/parse.js';
import { getAt } from '../../json/access.js';
import { parsePath } from '../../json/path.js';
import type { JsonObject } from '../../json/value.js';
import type { ArmTarget } from '../../serializers/request.js';

export type Resource = ArmTarget & Subject;

/** `usual` is what most types take. An update or a delete is for the version that was read, where the type has ETags. */
export function requestFor(
  resource: Resource,
  operation: 'create' | 'read' | 'update' | 'delete',
  usual: Call & Required<Pick<Call, 'method'>>,
  live?: LiveResource,
): Request {
  const { method = usual.method, ...own } = overridesFor(resource.type).requests?.[operation] ?? {};
  const required = descriptorOf(resource)?.requires?.[method as 'GET'];
  const anyVersion = live && required?.headers?.['if-match'] === '' ? '*' : '';
  const version = { 'if-match': live?.etag ?? anyVersion };
  const ownHeaders = Object.entries(own.headers ?? {}).map(([name, value]) => [name.toLowerCase(), value] as const);
  const headers = withValues(required?.headers, usual.headers, Object.fromEntries(ownHeaders), version);
  const query = withValues(required?.query, own.query);
  return toRequest(resource, { method, at: own.at ?? usual.at, query, headers }, live?.body);
}

/** `values` fill the placeholders in the call's address. */
export function toRequest({ id, apiVersion }: ArmTarget, call: Call, values: JsonObject = {}): Request {
  const { method = 'GET', at = '', query: { 'api-version': version = apiVersion, ...query } = {}, headers } = call;
  const steps = at.split('/').filter(Boolean);
  const up = steps.filter((step) => step === '..').length;
  const segments = id.split('/');
  // An ID ends in a name, so a type that is left over at its end goes with what lies below.
  const [end, kept] = [segments.length - up - (up % 2), segments.length - up];
  const own = steps.filter((step) => step !== '..').map((step) => fill(step, values));
  const [base, below] = at.startsWith('/')
    ? ['/', own]
    : [segments.slice(0, end).join('/'), [...segments.slice(end, kept), ...own]];
  return { method, id: base, below, apiVersion: version, query, headers };
}

/** Where ARM shows none, the result is no vault's URL, and a request for it is refused before it is sent. */
export function vaultUrlAt(body: JsonObject, path: string): string {
  const url = getAt(body, parsePath(path));
  return typeof url === 'string' ? withoutFinalSlash(url) : '';
}

/** Each value is one segment of the URL, so that no name can lead to another resource. */
function fill(step: string, values: JsonObject): string {
  return step.replace(/\{(.+?)\}/g, (_, path: string) => {
    const value = getAt(values, parsePath(path));
    if (typeof value === 'string' && /^(?!\.+$)[^/\\]+$/.test(value)) return value;
    throw new Error(`${path} is ${JSON.stringify(value)}, which cannot be part of a resource's ID; correct it`);
  });
}

/** Later ones win. The descriptor has `''` for what is required and has no fixed value. */
function withValues(...layers: (Readonly<Record<string, string>> | undefined)[]): Record<string, string> {
  return Object.fromEntries(layers.flatMap((layer) => Object.entries(layer ?? {}).filter(([, value]) => value !== '')));
}
