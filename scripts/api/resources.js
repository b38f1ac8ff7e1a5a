// The fields of the custom resources, with all that the API server enforces and none of the prose.
import { createHash } from 'node:crypto';
import { CATALOG } from '../../dist/azure/catalog/catalog.js';
import { appDefinition } from '../../dist/compose/function/configuration.js';
import { baseCrds, kindCrd } from '../../dist/provider/crds.js';
import { isDefaultKind } from '../../dist/provider/kinds/default-kinds.js';

/** Stands for the typed kinds: it has all that they share, and few fields of Azure's. */
const SAMPLE = 'UserAssignedIdentity';

export function resourcesReport() {
  const sample = CATALOG.kinds.find(({ kind }) => kind === SAMPLE);
  return [...baseCrds(), kindCrd(sample, CATALOG), appDefinition()].map(sectionOf).join('\n');
}

/** `npm run generate` refuses to break a descriptor. The digest also shows a change in the CRD that is made of one. */
export function kindsReport() {
  const lines = CATALOG.kinds.map((kind) => {
    const crd = kindCrd(kind, CATALOG);
    const digest = createHash('sha256').update(sectionOf(crd)).digest('hex').slice(0, 8);
    const packaged = isDefaultKind(kind.service, kind.kind) ? '  (in the default package)' : '';
    return `${digest}  ${crd.metadata.name}  ${kind.kind}  ${kind.type}${packaged}\n`;
  });
  return lines.join('');
}

function sectionOf({ spec: { group, scope, names, versions } }) {
  const lines = versions.flatMap(({ name, schema, additionalPrinterColumns = [] }) => [
    `${names.kind}  ${group}/${name}  ${names.plural}  ${scope}`,
    `  categories: ${names.categories?.join(', ') ?? 'none'}`,
    `  columns: ${additionalPrinterColumns.map((column) => column.name).join(', ')}`,
    ...fieldsOf(schema.openAPIV3Schema, ''),
  ]);
  return `${lines.join('\n')}\n`;
}

function fieldsOf({ properties = {}, items, additionalProperties }, path) {
  const children = [
    ...Object.keys(properties)
      .sort()
      .map((name) => [path ? `${path}.${name}` : name, properties[name]]),
    [`${path}[]`, items],
    [`${path}.*`, additionalProperties],
  ];
  return children
    .filter(([, schema]) => typeof schema === 'object')
    .flatMap(([at, schema]) => [`  ${at}: ${constraintsOf(schema)}`, ...fieldsOf(schema, at)]);
}

function constraintsOf({ type = 'anything', 'x-kubernetes-validations': validations, ...keywords }) {
  const shown = Object.entries({ ...keywords, rules: validations?.map(({ rule }) => rule) })
    .filter(([keyword]) => !['description', 'properties', 'items'].includes(keyword))
    .filter(([keyword, value]) => value !== undefined && !(keyword === 'additionalProperties' && value.type))
    .map(([keyword, value]) => `${keyword}=${JSON.stringify(value)}`);
  return [type, ...shown.sort()].join('  ');
}
