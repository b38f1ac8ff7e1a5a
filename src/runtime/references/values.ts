import { isUtf8 } from 'node:buffer';
import { createHmac } from 'node:crypto';
import type { SecretInput } from '../../external/client.js';
import { beyond, measure, type Bounds } from '../../json/size.js';
import { canonical, isList, isObject, tryParseJson, type Json } from '../../json/value.js';
import { RESOLVED } from '../limits.js';
import { namespaceOf, type ManagedResource } from '../resource.js';
import { valueIn } from '../secrets.js';
import {
  builtInsOf,
  PLACEHOLDER,
  type KeyReference,
  type Reader,
  type TargetKind,
  type ValueFrom,
  type ValueSource,
} from '../inputs.js';
import type { Targets } from './targets.js';

export interface Sources {
  readonly resource: ManagedResource;
  readonly reader: Reader;
  readonly targets: Targets;
  /** What a reference that names no kind may mean. */
  readonly kinds: readonly TargetKind[];
  readonly builtIn: (name: string) => Promise<string | undefined>;
}

export interface Value {
  readonly value: Json;
  /** The secrets that went into it. */
  readonly secrets: readonly { readonly text: string; readonly uid: string }[];
}

/** Works out one entry of `valuesFrom`. Gives nothing where an optional target does not exist. */
export async function readValue(entry: ValueFrom, sources: Sources): Promise<Value | undefined> {
  if (entry.template === undefined) return readSource(entry.path, entry, sources);

  const values = new Map<string, Value>();
  for (const [name, source] of Object.entries(entry.values ?? {})) {
    const value = await readSource(`${entry.path} ${name}`, source, sources);
    if (!value) return undefined;
    values.set(name, value);
  }
  for (const name of builtInsOf(entry)) {
    const value = await sources.builtIn(name);
    if (value !== undefined) values.set(name, { value, secrets: [] });
  }
  let length = entry.template.length;
  // One sweep, so that nothing inside a value is read as a placeholder.
  const text = entry.template.replace(PLACEHOLDER, (placeholder, name: string | undefined) => {
    if (name === undefined) return '${';
    const found = values.get(name);
    if (!found) {
      throw new Error(
        `the template uses ${placeholder}, which is not in values; add it, or write $\${ for a literal \${`,
      );
    }
    const part = asText(found.value);
    length += part.length;
    if (length > RESOLVED.bytes) throw tooMuch('bytes');
    return part;
  });
  return { value: text, secrets: [...values.values()].flatMap(({ secrets }) => secrets) };
}

export function tooMuch(broken: keyof Bounds): Error {
  return new Error(`with its values filled in, spec.forProvider is ${beyond(broken, RESOLVED)}; take in less`);
}

/** What another object or a Secret holds has met no limit of ours yet. */
function bounded(value: Json): Json {
  const size = measure(value, RESOLVED);
  if (typeof size !== 'number') throw tooMuch(size);
  return value;
}

/**
 * The fingerprint is keyed by the UIDs of the Secrets, which someone who can read only the object does not have, so they
 * cannot check it against guesses. A restored Secret has a new UID, which costs one resend.
 */
export function toSecretInput(path: string, { value, secrets }: Value): SecretInput {
  const key = secrets.map(({ uid }) => uid).join();
  const fingerprint = createHmac('sha256', key).update(canonical(value)).digest('base64url').slice(0, 22);
  return { path, fingerprint, texts: [asText(value), ...secrets.map(({ text }) => text)] };
}

async function readSource(place: string, source: ValueSource, sources: Sources): Promise<Value | undefined> {
  const found = await readUnencoded(place, source, sources);
  if (!found || source.encode !== 'url') return found;
  return { ...found, value: encodeURIComponent(asText(found.value)) };
}

async function readUnencoded(place: string, source: ValueSource, sources: Sources): Promise<Value | undefined> {
  const { resource, reader, targets, kinds } = sources;
  const namespace = namespaceOf(resource);
  if (source.secretKeyRef) return readSecret(sources, source.secretKeyRef, false);
  if (source.configMapKeyRef) {
    const { name, key } = source.configMapKeyRef;
    return {
      value: valueIn(await reader.configMap(namespace, name), `ConfigMap ${namespace}/${name}`, key),
      secrets: [],
    };
  }
  const { resourceRef, resourceSelector, fieldPath } = source;
  const reference = resourceSelector ? targets.select(place, resourceSelector, kinds, false)[0] : resourceRef;
  const value = reference && targets.follow(reference, { kinds, fieldPath });
  return value === undefined ? undefined : { value: bounded(value), secrets: [] };
}

export async function readSecret(
  { resource, reader }: Sources,
  { name, key }: KeyReference,
  json: boolean,
): Promise<Value> {
  const namespace = namespaceOf(resource);
  const described = `Secret ${namespace}/${name}`;
  const secret = await reader.secret(namespace, name);
  const bytes = Buffer.from(valueIn(secret, described, key), 'base64');
  if (bytes.length === 0) throw new Error(`the key ${JSON.stringify(key)} of ${described} is empty; give it a value`);
  if (!isUtf8(bytes)) throw new Error(`the key ${JSON.stringify(key)} of ${described} is not text; store it in base64`);
  const text = bytes.toString();
  const value = json ? tryParseJson(text) : text;
  if (value === undefined)
    throw new Error(
      `the key ${JSON.stringify(key)} of ${described} must hold JSON, as this field is no string; correct it`,
    );
  const uid = secret?.metadata.uid ?? '';
  return { value, secrets: [...new Set([text, ...textsIn(bounded(value))])].map((each) => ({ text: each, uid })) };
}

function textsIn(value: Json | undefined): string[] {
  if (typeof value === 'string') return [value];
  return isList(value) || isObject(value) ? Object.values<Json | undefined>(value).flatMap(textsIn) : [];
}

function asText(value: Json): string {
  return typeof value === 'string' ? value : JSON.stringify(value);
}
