import type { JsonObject } from '../../json/value.js';
import { connectHost, type Use } from './connect.js';
import { addGroup, contextOf, runModule } from './context.js';
import { Draft } from './draft.js';
import type { Entry } from '../app/entry.js';
import { asWritten, checkEnvironments, environmentsOf, inEnvironment, namespaceOf } from '../app/environments.js';
import { InvalidApp, orInvalid, refuseAny } from '../errors.js';
import type { Context, Modules } from '../modules/module.js';
import { parseApp } from '../app/parse.js';
import { render, type Composed } from './render.js';
import type { Resource } from '../modules/resource.js';
import type { Drafts } from './scope.js';

export interface Composition {
  readonly resources: readonly Composed[];
  readonly uses: readonly Use[];
}

/**
 * The managed resources of an App. It reads nothing but its arguments: resources wait for each other through references,
 * so all are there from the first call. Throws `InvalidApp`.
 */
export function compose(document: JsonObject, modules: Modules): Composition {
  refuseAny(checkEnvironments(document));
  const composition = composeInPlace(document, modules);
  // A mistake in the settings for production should not wait to be found there.
  const others = environmentsOf(document).filter((environment) => environment !== namespaceOf(document));
  forAll(others, (environment) => composeInPlace(inEnvironment(document, environment), modules));
  return composition;
}

function composeInPlace(document: JsonObject, modules: Modules): Composition {
  const result = orInvalid(() => composeEntries(document, modules));
  if (result instanceof InvalidApp) throw new InvalidApp(result.findings.map((each) => asWritten(document, each)));
  return result;
}

function composeEntries(document: JsonObject, modules: Modules): Composition {
  const app = parseApp(document, modules);
  const drafts: Drafts = new Map();
  const group = addGroup(app, drafts);
  const made = forAll(app.entries, (entry) => {
    const touched = new Set<Draft>();
    const context = contextOf(app, entry, group, drafts, touched);
    return { entry, context, touched, resource: runModule(entry, () => mainResource(entry, context)) };
  });

  const byName = new Map(made.map((each) => [each.entry.name, each]));
  const hosts = made.filter(({ entry }) => entry.module.configure !== undefined && entry.existing === undefined);
  const uses = forAll(hosts, (host) => connectHost(host, byName)).flat();
  const all = [...drafts.values()];
  const toAdopt = app.adopt ? all : made.flatMap(({ entry, touched }) => (entry.adopt ? [...touched] : []));
  return { resources: render(app, all, toAdopt), uses };
}

function mainResource({ module, existing }: Entry, context: Context<JsonObject>): Resource {
  if (existing !== undefined && module.existing) return context.observe(module.existing.kind, existing);
  const resource = module.create(context);
  if (!(resource instanceof Draft)) throw new Error('create must return the main resource that it added');
  return resource;
}

/** One entry's problem does not hide another's. */
function forAll<Item, Result>(items: readonly Item[], step: (item: Item) => Result): Result[] {
  const results = items.map((item) => orInvalid(() => step(item)));
  refuseAny(results.flatMap((result) => (result instanceof InvalidApp ? result.findings : [])));
  return results as Result[];
}
