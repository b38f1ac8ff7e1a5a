/** Which children are a resource's contents, as against its settings and what Azure makes by itself. */
import { getAt } from '../../json/access.js';
import { parsePath } from '../../json/path.js';
import { globPattern } from '../../json/text.js';
import type { JsonObject } from '../../json/value.js';
import { catalogInUse } from './catalog.js';
import { holdsData } from './facts.js';
import { overridesFor } from './overrides.js';

/** How the names of child types end. Azure writes the first by itself, and the second only describe their parent. */
const REPORTS =
  /(backups|snapshots|restorePoints|revisions|replicas|instances|executions|runs|jobs|histories|migrations|operations|results|status|statuses|metrics|definitions|usages|quotas|skus|providers|detectors|advisors|recommendations|types|resources|filters)$|\/(deleted|recoverable|restorable)\w*$/i;
const SETTINGS =
  /(settings|configs?|configurations?|policies|rules|ruleSets|assignments|administrators|connections|proxies|associations|assessments|protectors?)$/i;

/** How services say that an item of a list came with its parent. */
const BUILT_IN_MARKS = Object.entries({
  'properties.source': /^system-default$/i,
  'properties.type': /^(BuiltInRole|BuiltIn|SystemDefined)$/i,
  'properties.builtIn': /^true$/,
  'properties.isAutoRegistered': /^true$/,
  'properties.serverKeyType': /^ServiceManaged$/i,
  'properties.schema.tableType': /^Microsoft$/i,
}).map(([path, pattern]) => ({ path: parsePath(path), pattern }));

/** The services for which the overrides say which children are contents. Having a kind says nothing of that. */
const REVIEWED = `apimanagement app appconfiguration authorization cache cognitiveservices compute containerregistry
  containerservice dbformysql dbforpostgresql documentdb eventgrid eventhub insights keyvault
  managedidentity network operationalinsights resources search servicebus sql storage web`.split(/\s+/);

export function hasKnownContents(type: string): boolean {
  return catalogInUse()
    .ofType(type)
    .some(({ service }) => REVIEWED.includes(service));
}

/** Whether a child of this type keeps its parent from being deleted. Where its contents are not known, doubt does. */
export function isContentType(type: string): boolean {
  const { isContent, holdsData: stated } = overridesFor(type);
  const top = type.split('/', 2).join('/');
  return (
    isContent ??
    stated ??
    (!REPORTS.test(type) && (holdsData({ type }) || !(hasKnownContents(top) || SETTINGS.test(type))))
  );
}

/** Whether Azure made it by itself. `body` may be the lesser one of a list. */
export function isBuiltIn(type: string, name: string, body: JsonObject = {}): boolean {
  const isMarked = BUILT_IN_MARKS.some(({ path, pattern }) => {
    const value = getAt(body, path);
    return typeof value !== 'object' && pattern.test(String(value));
  });
  return isAmong(name, overridesFor(type).builtIn) || (isMarked && body.location === undefined);
}

/** Whether this child of a content type counts. ARM cannot see into a built-in database, so one that users can fill does. */
export function isContent(type: string, name: string, body?: JsonObject): boolean {
  if (isAmong(name, overridesFor(type).builtInWithData)) return true;
  const isSingleton = /^(\$?default|current)$/i.test(name) && !overridesFor(type).isContent && !holdsData({ type });
  return isContentType(type) && !isSingleton && !isBuiltIn(type, name, body);
}

function isAmong(name: string, globs: readonly string[] = []): boolean {
  return globs.some((glob) => globPattern(glob).test(name));
}
