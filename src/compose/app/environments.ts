/** An environment is a namespace, for which an App may have other settings. */
import { quoted } from '../../identifiers/names.js';
import { getAt, membersIn, setAt, textIn } from '../../json/access.js';
import { isObject, member, merged, type JsonObject } from '../../json/value.js';
import { withoutNulls } from '../../manifests/apply.js';
import type { Finding } from '../../manifests/validate/finding.js';
import { closest, didYouMean } from '../../manifests/validate/suggest.js';

const NAMESPACE = /^[a-z\d]([a-z\d-]{0,61}[a-z\d])?$/;
/** So that what works in one environment says something of the next. */
const SAME_EVERYWHERE = ['type', 'uses', 'access', 'originalName'];

export function environmentsOf(document: JsonObject): string[] {
  const environments = getAt(document, ['spec', 'environments']);
  return isObject(environments) ? Object.keys(environments) : [];
}

export function namespaceOf(document: JsonObject): string {
  return textIn(document, 'metadata', 'namespace');
}

export function inEnvironment(document: JsonObject, environment: string | undefined): JsonObject {
  return environment === undefined ? document : setAt(document, ['metadata', 'namespace'], environment);
}

/** The App, with the settings for its own namespace laid over its spec. */
export function withOwnSettings(document: JsonObject): JsonObject {
  const settings = getAt(document, ['spec', 'environments', namespaceOf(document)]);
  return isObject(settings) ? merged(document, { spec: withoutNulls(settings) }) : document;
}

/** Leads a finding about `withOwnSettings(document)` to where the field is written. */
export function asWritten(document: JsonObject, finding: Finding): Finding {
  const [environment, [, ...field]] = [namespaceOf(document), finding.path];
  if (!environmentsOf(document).includes(environment) || field[0] === 'environments') return finding;
  const path = ['spec', 'environments', environment, ...field];
  if (field.length > 0 && getAt(document, path) !== undefined) return { ...finding, path };
  return { ...finding, cause: `in ${environment}, ${finding.cause}` };
}

export function checkEnvironments(document: JsonObject): Finding[] {
  const environments = environmentsOf(document);
  const names = membersIn(document, 'spec', 'resources').map(([name]) => name);
  const seedIn = (environment: string): string =>
    textIn(withOwnSettings(inEnvironment(document, environment)), 'spec', 'nameSeed') || environment;

  return environments.flatMap((environment, at): Finding[] => {
    const path = ['spec', 'environments', environment];
    if (!NAMESPACE.test(environment)) {
      return [{ path, cause: `${quoted(environment)} is not a namespace`, next: 'name it after its namespace' }];
    }
    const rival = environments.slice(0, at).find((other) => seedIn(other) === seedIn(environment));
    if (rival !== undefined) {
      const next = 'give the one that is not in Azure yet a nameSeed of its own';
      return [{ path, cause: `it would have the same Azure names as ${rival}`, next }];
    }
    return membersIn(document, ...path, 'resources').flatMap(([name, entry]) => {
      if (!names.includes(name)) {
        const next = didYouMean(closest(name, names)) ?? 'add it to spec.resources, or remove this';
        return [{ path: [...path, 'resources', name], cause: `the App has no entry ${quoted(name)}`, next }];
      }
      return SAME_EVERYWHERE.filter((field) => member(entry, field) !== undefined).map((field) => ({
        path: [...path, 'resources', name, field],
        cause: 'this is the same in every environment',
        next: 'set it in spec.resources',
      }));
    });
  });
}
