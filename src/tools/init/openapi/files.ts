/** The files of a project that depend on its kinds. */
import { entries, isList, isObject, mapMembers, type Json } from '../../../json/value.js';
import { formatObjects } from '../../../json/yaml.js';
import { follow, type Document } from './document.js';
import { kindModule, VERSION } from './kind-module.js';
import { Code, keyOf, literal } from './literal.js';
import { wordsOf, type Resource } from './resources.js';
import { NAME, sampleOf } from './samples.js';

interface Identity {
  readonly name: string;
  readonly group: string;
}

export function filesFor(resources: readonly Resource[], identity: Identity): Record<string, string> {
  const apiVersion = `${identity.group}/${VERSION}`;
  const ofEach = resources.flatMap((resource) => {
    const spec = { forProvider: named(sampleOf(resource).forProvider, 'example-name') as Json };
    const example = { apiVersion, kind: resource.kind, metadata: { name: 'example' }, spec };
    // The name of the config's example is taken.
    const exampleName = fileNameOf(resource).replace(/^config$/, 'config-kind');
    return [
      [`src/kinds/${fileNameOf(resource)}.ts`, kindModule(resource)],
      [`examples/${exampleName}.yaml`, formatObjects([example], 'yaml')],
    ];
  });
  return {
    ...(Object.fromEntries(ofEach) as Record<string, string>),
    'src/provider.ts': providerModule(resources, identity),
    'test/resources.ts': testTable(resources, apiVersion),
  };
}

/** The client's source, with the header that the document asks for, if that is no bearer token. */
export function withSignIn(source: string, document: Document): string {
  const described = follow(document, follow(document, document.components).securitySchemes);
  const schemes = entries(described).map(([, each]) => follow(document, each));
  const scheme = (name: string): boolean =>
    schemes.some((each) => typeof each.scheme === 'string' && each.scheme.toLowerCase() === name);
  const header = schemes.find((each) => each.type === 'apiKey' && each.in === 'header')?.name;
  const bearer = 'authorization: `Bearer ${token}`';
  if (scheme('bearer')) return source;
  if (typeof header === 'string') return source.replace(bearer, () => `${keyOf(header)}: token`);
  return scheme('basic') ? source.replace(bearer, () => 'authorization: `Basic ${btoa(token)}`') : source;
}

function providerModule(resources: readonly Resource[], { name, group }: Identity): string {
  const imports = resources.map((each) => `import * as ${each.kind} from './kinds/${fileNameOf(each)}.ts';\n`);
  return `import { createProvider } from 'crossplane-armature';
import { Api } from './api.ts';
${imports.join('')}
export const provider = createProvider({
  name: ${literal(name)},
  group: ${literal(group)},
  connect: ({ credentials, signal }) => new Api(credentials, signal),
});

${resources.map(({ kind }) => `provider.manage(${kind}.kind, ${kind}.handlers);\n`).join('')}`;
}

function testTable(resources: readonly Resource[], apiVersion: string): string {
  const rows = resources.map((resource) => {
    const { kind, path, idField, namedBy, envelope } = resource;
    const { forProvider, update } = sampleOf(resource);
    const parameter = JSON.stringify(forProvider).includes(JSON.stringify(NAME)) ? 'name' : '';
    const sample = new Code(`(${parameter}) => (${literal(named(forProvider, new Code('name')), '    ', 30)})`);
    return { kind, path, idField, namedBy, envelope, forProvider: sample, update };
  });
  return `import type { Resource } from './server.ts';

export const apiVersion = ${literal(apiVersion)};

export const RESOURCES: readonly Resource[] = ${literal(rows, '', 50)};
`;
}

function named(value: Json, name: string | Code): unknown {
  if (isList(value)) return value.map((each) => named(each, name));
  if (isObject(value)) return mapMembers(value, (each) => named(each, name) as Json);
  return value === NAME ? name : value;
}

function fileNameOf({ kind }: Resource): string {
  return wordsOf(kind).join('-');
}
