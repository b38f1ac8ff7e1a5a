/** The source of one kind: its schema, and its handlers. */
import { accessOf, keyOf, literal } from './literal.js';
import type { Resource, Write } from './resources.js';

export const VERSION = 'v1alpha1';

export function kindModule(resource: Resource): string {
  const { kind, path, parameter, parents, namedBy, forProvider, atProvider, create, update, compared } = resource;
  const options = {
    kind,
    version: VERSION,
    namedBy: namedBy === 'server' ? namedBy : undefined,
    forProvider,
    atProvider,
  };
  const shown = Object.keys(atProvider.properties ?? {}).filter((name) => name !== 'id');
  const list = (name: string, names: readonly string[]): string =>
    `const ${name} = ${literal(names, '', name.length + 20)} as const;`;
  const place = `pathOf(PATH, { ...forProvider, ${keyOf(parameter)}: externalName })`;
  const { envelope } = resource;
  const reading = envelope
    ? `(await client.find<{ ${keyOf(envelope)}: Shown }>(path))?${accessOf(envelope).replace(/^\[/, '.[')}`
    : 'await client.find<Shown>(path)';

  return `import { defineKind, type Handlers, type Infer } from 'crossplane-armature';
import { pathOf, type Api } from '../api.ts';
import { differences, pick } from '../fields.ts';

export const kind = defineKind(${literal(options, '', 120)});

type Shown = Infer<NonNullable<typeof kind.atProvider>>;

const PATH = ${literal(path)};
${[list('CREATED', create.fields), ...(update ? [list('UPDATED', update.fields)] : [])].join('\n')}
/** Those that an update can set and a read shows. Any other must be immutable, secret or writeOnly. */
${list('COMPARED', compared)}
${list('SHOWN', shown)}

export const handlers: Handlers<Api, typeof kind> = {
  async observe({ client, externalName, forProvider }) {
    const path = ${place};
    const found = ${reading};
    if (!found) return undefined;
    const drift = differences(pick(forProvider, COMPARED), found);
    return { upToDate: drift.length === 0, drift, atProvider: { ...pick(found, SHOWN), id: ${parents.length > 0 ? 'path' : 'externalName'} } };
  },
${namedBy === 'server' ? createUnnamed(resource) : writing('create', create, 'CREATED', resource, place)}
${update ? writing('update', update, 'UPDATED', resource, place) : NO_UPDATE}
  delete: ({ client, externalName, forProvider }) => client.remove(${place}),
};
`;
}

const NO_UPDATE = `  update() {
    throw new Error('the API cannot change this resource; delete the object, and create it anew');
  },`;

function writing(verb: string, write: Write, fields: string, resource: Resource, place: string): string {
  const { method, path, idType } = write;
  const id = idType === 'string' ? 'externalName' : 'Number(externalName)';
  const picked = `pick(forProvider, ${fields})`;
  const body = idType ? `{ ...${picked}, ${keyOf(resource.idField)}: ${id} }` : picked;
  return `  async ${verb}({ client, externalName, forProvider }) {
    const path = ${path === resource.path ? place : `pathOf(${literal(path)}, forProvider)`};
    await client.write(${literal(method)}, path, ${body});
  },`;
}

function createUnnamed({ create, idField, envelope }: Resource): string {
  const made = `{ ${keyOf(idField)}: string }`;
  return `  async create({ client, forProvider }) {
    const path = pathOf(${literal(create.path)}, forProvider);
    const made = await client.write<${envelope ? `{ ${keyOf(envelope)}?: ${made} }` : made}>(${literal(create.method)}, path, pick(forProvider, CREATED));
    return { externalName: made${envelope ? `${accessOf(envelope)}?${accessOf(idField).replace(/^\[/, '.[')} ?? ''` : accessOf(idField)} };
  },`;
}
