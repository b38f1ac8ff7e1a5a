/** A stand-in for the API, on loopback. It keeps what it is sent, by path, and checks nothing. */
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import type { JsonObject } from 'crossplane-armature';

export interface Resource {
  readonly kind: string;
  /** The path of one resource. Its last parameter is the external name. */
  readonly path: string;
  /** The field that holds the external name. */
  readonly idField: string;
  readonly namedBy: 'object' | 'server';
  /** The member of an answer that holds the resource, if that is not the whole answer. */
  readonly envelope?: string;
  /** `name` is unique to a test. Unless the object names the resource, some value must hold it. */
  readonly forProvider: (name: string) => JsonObject;
  /** A new value for a field of the sample. */
  readonly update?: JsonObject;
}

export async function startServer(resources: readonly Resource[]) {
  const stored = new Map<string, JsonObject>();
  let lastId = 0;

  function add({ idField, namedBy }: Resource, collection: string, fields: JsonObject): JsonObject {
    const id = namedBy === 'server' ? ++lastId : (fields[idField] as string);
    stored.set(`${collection}/${id}`, { ...fields, [idField]: id });
    return { ...fields, [idField]: id };
  }

  function answer(method: string | undefined, path: string, fields: JsonObject) {
    const toCollection = method === 'POST' || method === 'PUT';
    const collection = resources.find((each) => toCollection && matches(collectionOf(each.path), path));
    const resource = collection ?? resources.find((each) => matches(each.path, path));
    if (!resource) return undefined;
    const wrapped = (body: JsonObject) => (resource.envelope ? { [resource.envelope]: body } : body);
    if (collection && method === 'POST') return wrapped(add(collection, path, fields));

    const key = collection ? `${path}/${fields[collection.idField] as string}` : path;
    const found = stored.get(key);
    if (!found && (method !== 'PUT' || resource.namedBy === 'server')) return undefined;
    if (method === 'DELETE') stored.delete(key);
    else stored.set(key, { ...found, ...fields });
    return wrapped({ ...found, ...fields });
  }

  const server = createServer((request, response) => {
    void text(request).then((sent) => {
      const body = answer(request.method, request.url ?? '', JSON.parse(sent || '{}'));
      response.writeHead(body ? 200 : 404, { 'content-type': 'application/json' }).end(JSON.stringify(body ?? {}));
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const endpoint = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const close = () => server.close().closeAllConnections();
  return { stored, add, close, credentials: JSON.stringify({ endpoint, token: 'test-token' }) };
}

export const collectionOf = (path: string) => path.slice(0, path.lastIndexOf('/'));

function matches(template: string, path: string): boolean {
  const [wanted, given] = [template.split('/'), path.split('/')];
  return wanted.length === given.length && wanted.every((part, at) => part.includes('{') || part === given[at]);
}
