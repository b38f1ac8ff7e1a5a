/** A cluster-scoped object reads Secrets of any namespace. Its successor reads copies, which the composite holds. */
import { getAt, replaceAt, textIn } from '../../../json/access.js';
import { isList, type Json, type JsonObject } from '../../../json/value.js';
import { keyOf } from '../../../kube/objects.js';
import { inputSecretsOf, type NamedSecret } from '../secrets.js';
import type { Composite, Desired } from './composite.js';
import { successorKey } from './entries.js';
import { composedName } from './names.js';

export function distantSecretsOf(object: JsonObject, namespace: string | undefined): NamedSecret[] {
  const isClusterScoped = textIn(object, 'metadata', 'namespace') === '';
  return inputSecretsOf(object).filter(
    (each) => isClusterScoped && each.namespace !== '' && each.namespace !== namespace,
  );
}

function entryOf(secret: NamedSecret): string {
  return successorKey(`secret-${secret.namespace}.${secret.name}`);
}

export function readingCopies(object: JsonObject, namespace: string | undefined, composite: Composite): JsonObject {
  return distantSecretsOf(object, namespace).reduce((changed, secret) => {
    const copy = { name: composedName(composite.object, entryOf(secret)), namespace };
    const redirect = (reference: Json): Json => {
      if (isList(reference)) return reference.map(redirect);
      const isIt =
        keyOf({ name: textIn(reference, 'name'), namespace: textIn(reference, 'namespace') }) === keyOf(secret);
      return isIt ? { ...(reference as JsonObject), ...copy } : reference;
    };
    return replaceAt(changed, secret.path, redirect);
  }, object);
}

/** Each has only the keys that are read. While its original is missing, it stays as it is. */
export function copiesOf(
  secrets: readonly NamedSecret[],
  namespace: string | undefined,
  composite: Composite,
): [string, Desired][] {
  return [...Map.groupBy(secrets, entryOf)].flatMap(([entry, uses]): [string, Desired][] => {
    const source = composite.secrets.get(keyOf(uses[0] as NamedSecret)) ?? composite.observed.get(entry);
    const data = Object.fromEntries(uses.map(({ key }) => [key, getAt(source, ['data', key])]));
    const metadata = { name: composedName(composite.object, entry), namespace };
    return source ? [[entry, { object: { apiVersion: 'v1', kind: 'Secret', metadata, data }, isReady: true }]] : [];
  });
}
