/** From an App document to its checked entries. */
import { checkGroupName, quoted } from '../../identifiers/names.js';
import { parseArmId } from '../../identifiers/parse.js';
import { RESOURCE_GROUP } from '../../identifiers/types.js';
import { getAt } from '../../json/access.js';
import { canonical, entries, isObject, type JsonObject } from '../../json/value.js';
import { attempt, type Finding } from '../../manifests/validate/finding.js';
import { parseRange } from './addresses.js';
import { APP_DOCUMENT } from '../document.js';
import { checkIdType, parseEntry, type Entry } from './entry.js';
import { entryPath, refuseAny } from '../errors.js';
import type { Modules } from '../modules/module.js';
import { withOwnSettings } from './environments.js';
import { shapeOf } from './shape.js';
import { checkUses } from './uses.js';

export interface App {
  readonly name: string;
  readonly namespace: string | undefined;
  readonly location: string;
  readonly addressSpace: string;
  readonly resourceGroup?: string;
  readonly nameSeed?: string;
  readonly nameSalt?: string;
  readonly tags?: Readonly<Record<string, string>>;
  readonly adopt?: boolean;
  readonly providerConfigRef?: JsonObject;
  /** Sorted by name. */
  readonly entries: readonly Entry[];
}

const MAX_ENTRIES = 200;
const checkDocument = shapeOf(APP_DOCUMENT);

/** Throws `InvalidApp`. */
export function parseApp(document: JsonObject, modules: Modules): App {
  const { filled, findings } = checkDocument(asStored(withOwnSettings(document)));
  const { resources, crossplane: _crossplane, ...spec } = isObject(filled.spec) ? filled.spec : {};
  const written = entries(isObject(resources) ? resources : {});
  if (written.length > MAX_ENTRIES) {
    refuseAny([{ path: ['spec', 'resources'], cause: `it has over ${MAX_ENTRIES} entries`, next: 'split the App' }]);
  }

  const isSound = (name: string): boolean =>
    !findings.some(({ path }) => entryPath(name).every((step, at) => path[at] === step));
  const parsed = written
    .filter(([name]) => isSound(name))
    .map(([name, each]) => parseEntry(name, each as JsonObject, modules));
  const sound = parsed.flatMap(({ entry }) => entry ?? []);
  const names = written.map(([name]) => name);
  refuseAny([
    ...findings,
    ...checkSettings(spec),
    ...parsed.flatMap((each) => each.findings),
    ...sound.flatMap((entry) => checkUses(entry, sound, names)),
    ...sound.flatMap((entry) => checkOriginalName(entry, sound)),
  ]);

  const [name, namespace] = ['name', 'namespace'].map((field) => getAt(filled, ['metadata', field]) || undefined);
  return { ...spec, name, namespace, entries: sound } as unknown as App;
}

/** A cluster keeps neither nulls nor the order of keys, so neither may matter in a file. An empty entry is still a mistake. */
function asStored(document: JsonObject): JsonObject {
  const resources = getAt(document, ['spec', 'resources']);
  const text = JSON.stringify(document, function (this: unknown, _key, value: unknown) {
    return value ?? (this === resources ? {} : undefined);
  });
  return JSON.parse(canonical(JSON.parse(text))) as JsonObject;
}

function checkOriginalName(entry: Entry, all: readonly Entry[]): Finding[] {
  const { name, originalName, module } = entry;
  const rival = all.find((each) => each !== entry && each.originalName === originalName && each.module === module);
  if (!rival || name === originalName) return [];
  const cause = `${name} and ${rival.name} would have the same resources`;
  return [{ path: entryPath(name, 'originalName'), cause, next: 'give the newer entry another name' }];
}

function checkSettings({ resourceGroup, addressSpace, tags }: JsonObject): Finding[] {
  const badTags = Object.keys(isObject(tags) ? tags : {}).filter((name) => !/^[^<>%&\\?/\p{Cc}]{1,128}$/u.test(name));
  return [
    ...(typeof resourceGroup === 'string' ? checkGroup(resourceGroup) : []),
    ...(typeof addressSpace === 'string' ? attempt(['spec', 'addressSpace'], () => parseRange(addressSpace)) : []),
    ...badTags.map((name) => ({
      path: ['spec', 'tags', name],
      cause: `${quoted(name)} cannot be the name of a tag`,
      next: 'use 1 to 128 characters, and none of < > % & \\ ? /',
    })),
  ];
}

function checkGroup(group: string): Finding[] {
  const path = ['spec', 'resourceGroup'];
  if (!group.startsWith('/')) return attempt(path, () => checkGroupName(group));
  const malformed = attempt(path, () => parseArmId(group));
  return malformed.length > 0 ? malformed : checkIdType(path, group, RESOURCE_GROUP);
}
