/** The Secrets that one of upjet's objects names. */
import { getAt, textIn } from '../../json/access.js';
import type { Path } from '../../json/path.js';
import { entries, isList, isObject, type Json, type JsonObject } from '../../json/value.js';

export interface NamedSecret {
  readonly path: Path;
  readonly name: string;
  /** Empty where neither the reference nor the object has one. */
  readonly namespace: string;
  readonly key: string;
}

export const CONNECTION: Path = ['spec', 'writeConnectionSecretToRef'];
/** With it, upjet stores a password in the Secret that the spec names, and owns that Secret. */
export const GENERATES_PASSWORD: Path = ['spec', 'forProvider', 'autoGeneratePassword'];

export function connectionSecretOf(object: JsonObject): NamedSecret | undefined {
  return secretsAt(object, CONNECTION)[0];
}

/** Those that it reads. */
export function inputSecretsOf(object: JsonObject): NamedSecret[] {
  function search(value: Json | undefined, path: Path): NamedSecret[] {
    if (String(path.at(-1) as string).endsWith('SecretRef')) return secretsAt(object, path);
    const members = isList(value) ? [...value.entries()] : isObject(value) ? entries(value) : [];
    return members.flatMap(([step, inner]) => search(inner, [...path, step]));
  }
  return ['forProvider', 'initProvider'].flatMap((key) => search(getAt(object, ['spec', key]), ['spec', key]));
}

function secretsAt(object: JsonObject, path: Path): NamedSecret[] {
  return [getAt(object, path)].flat().flatMap((reference) => {
    const [name = '', key = '', named] = ['name', 'key', 'namespace'].map((field) => textIn(reference, field));
    return name ? [{ path, name, key, namespace: named || textIn(object, 'metadata', 'namespace') }] : [];
  });
}

/** Ours reaches only the Secrets of its own namespace, so it goes where they are, the connection Secret's first. */
export function homeOf(object: JsonObject): string | undefined {
  const own = textIn(object, 'metadata', 'namespace');
  return own || (connectionSecretOf(object) ?? inputSecretsOf(object)[0])?.namespace || undefined;
}
