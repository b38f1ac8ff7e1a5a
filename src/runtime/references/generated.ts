import { randomInt } from 'node:crypto';
import type { KubeApi } from '../cluster.js';
import { namespaceOf, type ManagedResource } from '../resource.js';
import { SECRET, type DataObject } from '../secrets.js';
import type { InputRules, KeyReference, Reader, SecretReference } from '../inputs.js';
import { sitesOf } from './sites.js';

/** A password for a key that does not exist yet. It is stored only once it is clear that a create will use it. */
export interface NewSecret extends KeyReference {
  readonly value: string;
}

const ALPHABET = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789';
const LENGTH = 32;

/** Makes up a value for each missing key that the spec asks to have generated. */
export async function proposeSecrets(
  resource: ManagedResource,
  rules: InputRules,
  reader: Reader,
): Promise<NewSecret[]> {
  const wanted = (rules.secrets ?? [])
    .flatMap(({ path }) => sitesOf(resource.spec.forProvider, path, ['SecretRef']))
    .map(({ referenceFields }) => referenceFields.SecretRef as unknown as SecretReference)
    .filter(({ generate }) => generate);
  const proposed = new Map<string, NewSecret>();
  for (const { name, key } of wanted) {
    const { data = {} } = (await reader.secret(namespaceOf(resource), name)) ?? {};
    if (!Object.hasOwn(data, key)) proposed.set(`${name}/${key}`, { name, key, value: password() });
  }
  return [...proposed.values()];
}

/** A reader to which the proposed keys already exist, so that other values can be built from them. */
export function asIfStored(reader: Reader, proposed: readonly NewSecret[]): Reader {
  return {
    ...reader,
    secret: async (namespace, name) => {
      const stored = await reader.secret(namespace, name);
      const data = dataFor(name, proposed);
      if (Object.keys(data).length === 0) return stored;
      return { apiVersion: 'v1', kind: 'Secret', metadata: { namespace, name }, data: { ...data, ...stored?.data } };
    },
  };
}

/** Never overwrites a key. The Secret gets no owner, because the resource may outlive its object and still need it. */
export async function storeSecrets(kube: KubeApi, namespace: string, proposed: readonly NewSecret[]): Promise<void> {
  for (const name of new Set(proposed.map((each) => each.name))) {
    const stored = await kube.get<DataObject>(SECRET, { namespace, name });
    const data = { ...dataFor(name, proposed), ...stored?.data };
    const metadata = { namespace, name, resourceVersion: stored?.metadata.resourceVersion };
    if (stored) await kube.patch(SECRET, metadata, { metadata, data });
    else await kube.create(SECRET, { apiVersion: 'v1', kind: 'Secret', metadata, data });
  }
}

export function notGenerated(namespace: string, { name, key }: KeyReference): Error {
  return new Error(
    `cannot resolve references: Secret ${namespace}/${name} has no key ${JSON.stringify(key)}, and a value is ` +
      'generated only for a resource that is about to be created; restore the Secret, or put a new value in it',
  );
}

function dataFor(name: string, proposed: readonly NewSecret[]): Record<string, string> {
  const own = proposed.filter((each) => each.name === name);
  return Object.fromEntries(own.map(({ key, value }) => [key, Buffer.from(value).toString('base64')]));
}

/** Three classes of character satisfy the usual rules on complexity, and these need no escaping anywhere. */
function password(): string {
  const text = Array.from({ length: LENGTH }, () => ALPHABET[randomInt(ALPHABET.length)]).join('');
  return [/[A-Z]/, /[a-z]/, /\d/].every((kind) => kind.test(text)) ? text : password();
}
