/** Gives each resource its key and its names, and collects them. */
import { canonical } from '../../json/value.js';
import { Draft, type DraftOptions } from './draft.js';
import type { Entry } from '../app/entry.js';
import type { KindName } from '../modules/kinds.js';
import type { Scope } from '../modules/module.js';
import { asPart, azureName, hashOf, slugOf } from '../modules/names.js';
import type { App } from '../app/parse.js';
import type { Resource } from '../modules/resource.js';

/** By key, in the order of adding. */
export type Drafts = Map<string, Draft>;

/**
 * The scope of one entry, or without one the App's own. `touched` gains what is added through it.
 *
 * A key has the entry's type in it, so a swap makes new objects and never edits one into another kind of thing. Its
 * parts are joined by dots, which none of them can hold, so no two Apps, entries or parts share a name.
 */
export function scopeOf(app: App, entry: Entry | undefined, drafts: Drafts, touched = new Set<Draft>()): Scope {
  const owner = entry ? [entry.originalName, slugOf(entry.module.type)] : [];
  const keyOf = (part: string): string => [...owner, asPart(part)].join('.');
  const seed = [...(app.nameSalt ? [app.nameSalt] : []), app.nameSeed ?? app.namespace ?? 'default'];

  function put<Kind extends KindName>(
    kind: Kind,
    part: string,
    options: DraftOptions,
    repeatable = !entry,
  ): Resource<Kind> {
    const key = keyOf(part);
    const draft = drafts.get(key) ?? new Draft(kind, { key, objectName: `${app.name}.${key}`, entry }, options);
    if (drafts.has(key) && !(repeatable && draft.kind === kind && canonical(draft.options) === canonical(options))) {
      throw new Error(
        `another ${entry ? '' : 'shared '}resource is the part ${JSON.stringify(part)} already; give this one its own`,
      );
    }
    drafts.set(key, draft);
    touched.add(draft);
    return draft as unknown as Resource<Kind>;
  }

  return {
    add: (kind, part, options) => put(kind, part, options),
    observe(kind, id) {
      if (kind === 'ArmResource') throw new Error('only a typed kind can be observed');
      // Another ID is another object, so that what refers to it is replaced and not moved, which the provider refuses.
      return put(kind, `existing-${hashOf([id.toLowerCase()])}`, { forProvider: {}, observes: id }, true);
    },
    grant(role, { principalId, scope }) {
      const target = (scope as Draft).options.observes?.toLowerCase() ?? scope.key;
      const isId = role.startsWith('/');
      const part = `${isId ? 'role' : slugOf(role).slice(0, 44)}-${hashOf([role, target, canonical(principalId)])}`;
      // Two entries may stand for one existing resource, and Azure takes a grant only once.
      if (drafts.has(keyOf(part))) return;
      const definition = isId ? { roleDefinitionId: role } : { roleDefinitionName: role };
      const properties = { ...definition, principalId, principalType: 'ServicePrincipal' };
      put('authorization/RoleAssignment', part, { forProvider: { parentIdRef: scope, properties } });
    },
    azureName: (rules) => azureName(rules, [app.name, ...owner.slice(0, 1)], [...seed, app.name, ...owner]),
    secretName: (part) => `${app.name}.${keyOf(part)}.secret`,
  };
}
