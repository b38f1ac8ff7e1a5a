import { overridesFor } from '../../azure/catalog/overrides.js';
import { quoted } from '../../identifiers/names.js';
import type { JsonObject } from '../../json/value.js';
import { exportsOf, type Export } from './exports.js';
import type { Warn } from './finding.js';
import type { Subject } from './namespace.js';

export interface Connection {
  readonly secretName: string;
  readonly details: readonly JsonObject[];
}

/** ASO's exports as a connection Secret. An object has only one, so it is the first that ASO names. */
export function connectionOf(subject: Subject, warn: Warn): Connection | undefined {
  const exports = exportsOf(subject);
  const configMaps = exports.filter(({ into }) => into === 'configMap');
  for (const [name, [first]] of Map.groupBy(configMaps, (each) => each.name)) {
    warn(
      first?.at ?? [],
      `the ConfigMap ${quoted(name)} will not be written`,
      'if a workload reads it, keep a copy of it, or use spec.arm.connectionDetails and a Secret',
    );
  }

  const secrets = exports.filter(({ into }) => into === 'secret');
  const first = secrets.find(({ name, key, origin }) => name && key && origin && !('text' in origin));
  const details = secrets.flatMap((each) => detailOf(each, first?.name, warn));
  if (!first) return undefined;

  const added = Object.keys(overridesFor(subject.resource.descriptor.type).connection?.credentials ?? {});
  const hadCredentials = secrets.some(({ origin }) => origin && ('action' in origin || 'builtIn' in origin));
  if (added.length > 0 && !hadCredentials) {
    warn(
      first.at,
      `the Secret ${quoted(first.name)} will also hold credentials: ${added.join(', ')}`,
      'check who can read it',
    );
  }
  return { secretName: first.name, details };
}

function detailOf({ name, key, at, origin }: Export, secretName: string | undefined, warn: Warn): JsonObject[] {
  const lost = `the key ${quoted(key)} of the Secret ${quoted(name)} will not be written`;
  if (!origin || 'text' in origin || !name || !key) {
    warn(at, `${lost}: no connection detail gives its value`, 'put the value in a Secret of your own');
  } else if (name !== secretName) {
    warn(at, `${lost}: an object has one connection Secret`, `add it to spec.arm.connectionDetails, and read it there`);
  } else if (!('builtIn' in origin)) {
    return [{ name: key, ...origin }];
  } else if (origin.builtIn !== key) {
    warn(at, lost, `read the same value from its key ${origin.builtIn}`);
  }
  return [];
}
