import type { Descriptions, Descriptor } from '../../azure/catalog/descriptor.js';
import { overridesFor } from '../../azure/catalog/overrides.js';
import { sameType } from '../../identifiers/types.js';
import { beside } from './beside.js';
import { correct, limitTargets } from './corrections.js';
import { fieldsOf } from './fields.js';
import { keepMarks } from './keep.js';
import { byText, distinct, identityOf, type Resource } from './model.js';
import { nameKinds } from './names.js';
import { patchOf } from './patch.js';
import { tidy } from './prose.js';

export interface Kind {
  readonly descriptor: Descriptor;
  readonly descriptions: Descriptions;
}

/** A kind for each resource, in order of service and name. Those in `published` keep their names. */
export function kindsOf(
  resources: readonly Resource[],
  published: readonly Descriptor[] = [],
  keepsVersions: (published: Descriptor) => boolean = () => false,
): Kind[] {
  const formerKinds = new Map(published.map((kind) => [identityOf(kind), kind]));
  const types = spellings(resources.map(({ type }) => type));
  const names = nameKinds(resources, published);
  return resources
    .flatMap((resource): Kind[] => {
      const name = names.get(identityOf(resource));
      if (!name) return [];
      const type = types.get(resource.type.toLowerCase()) ?? resource.type;
      const { apiVersion, fixedName, scopes, fixedParentName, deletable, lacks, readBy, requires } = resource;
      const overrides = overridesFor(type);
      const { fields: read, descriptions } = fieldsOf(resource, overrides.readOnly);
      const former = formerKinds.get(identityOf(resource));
      const kept = former && keepsVersions(former) ? former : undefined;
      const fields = former && !kept ? keepMarks(read, former.fields, overrides.readOnly) : read;
      const next: Descriptor = {
        ...name,
        type,
        apiVersion,
        fixedName,
        scopes,
        fixedParentName,
        undeletable: !deletable || undefined,
        lacks,
        readBy,
        ...patchOf(fields, resource.patch),
        requires,
        fields: limitTargets(correct(fields, overrides), types),
      };
      const descriptor = kept ? beside(kept, next) : next;
      const tidied = Object.entries({ ...descriptions, ...overrides.added }).map(([path, text]) => [path, tidy(text)]);
      return [{ descriptor, descriptions: Object.fromEntries(tidied.filter(([, text]) => text)) as Descriptions }];
    })
    .sort(byText(({ descriptor }) => `${descriptor.service} ${descriptor.kind}`));
}

/** Each type by its lower case. Some paths say `microsoft.insights`, so a namespace takes its most capitalised spelling. */
function spellings(types: readonly string[]): Map<string, string> {
  const namespaces = distinct(types.map((type) => type.slice(0, type.indexOf('/')))).sort();
  const respell = (namespace: string): string => namespaces.find((other) => sameType(other, namespace)) ?? namespace;
  return new Map(types.map((type) => [type.toLowerCase(), type.replace(/^[^/]*/, respell)]));
}
