/** Turns the objects of provider-upjet-azure into managed resources that adopt the same Azure resources. */
import { overridesFor } from '../../../azure/catalog/overrides.js';
import { placementOf } from '../../../azure/catalog/reference-fields.js';
import { getAt, membersIn, textIn } from '../../../json/access.js';
import type { Path } from '../../../json/path.js';
import { canonical, isObject, sameJson, type Json, type JsonObject } from '../../../json/value.js';
import { upjetKindOf } from '../../../manifests/upjet.js';
import { ARM_RESOURCE, typeOf } from '../../../provider/api.js';
import { asConfig, configOf, metadataOf, policiesOf, secretOf } from './carry.js';
import { Draft, pointerFor } from './draft.js';
import { Estate } from './estate.js';
import { warn, writeBlock, writeConstants, type Walk } from './fields.js';
import { Findings, Untranslatable, type MigrationFinding } from './finding.js';
import { descriptorOf, pathOf } from './map.js';
import { observe } from './observers.js';
import { holderOf, place, slugOf } from './placement.js';
import { Link } from './source.js';
import { filledFrom } from './spec.js';
import { mapOf, subjectOf, type Subject } from './subject.js';

export interface Translated {
  /** The position in the input of the object that it comes from. */
  readonly index: number;
  readonly object: JsonObject;
  /** `main` takes over from upjet's object, `added` goes with it, and `other` is of another API and unchanged. */
  readonly role: 'main' | 'added' | 'other';
  /** Which field of which input object each path of `forProvider` comes from. */
  readonly origins: readonly { readonly index: number; readonly at: Path; readonly path: Path }[];
}

export interface Translation {
  /** In the order of the input. An object with an error is left out, and so is the holder of a part with one. */
  readonly manifests: readonly Translated[];
  /** For the position of each part, that of its holder. */
  readonly folded: ReadonlyMap<number, number>;
  readonly findings: readonly MigrationFinding[];
}

const SPEC =
  /^(forProvider|initProvider|managementPolicies|deletionPolicy|providerConfigRef|writeConnectionSecretToRef)$/;

/** A further object that a kind becomes. */
interface Child {
  readonly parent: Draft;
  readonly draft: Draft;
  readonly name: string;
  readonly azureName: string | undefined;
}

/** Translates objects together, since parts fold into their holders. `namespace` is for those that name none. */
export function translateAll(objects: readonly JsonObject[], namespace?: string): Translation {
  const findings = objects.map((_, index) => new Findings(index));
  const configs = objects.map((object) => asConfig(object, namespace));
  const subjects = objects.flatMap((object, index) => {
    if (configs[index]) return [];
    const [kind, own] = [upjetKindOf(object), findings[index] as Findings];
    return (kind && own.attempt(['spec'], () => subjectOf(object, mapOf(kind), index, own, namespace))) ?? [];
  });
  const estate = new Estate(subjects);
  const holders = new Map<Subject, Subject | undefined>();
  for (const part of subjects) {
    const { partOf } = part.map;
    if (partOf !== undefined)
      holders.set(
        part,
        part.findings.attempt(['spec'], () => holderOf(part, partOf, estate)),
      );
  }
  const parts = Map.groupBy(holders.keys(), (part) => holders.get(part));

  const translated = subjects
    .filter((subject) => !holders.has(subject))
    .flatMap((each) => each.findings.attempt(['spec'], () => translate(each, parts.get(each) ?? [], estate)) ?? []);
  const others = objects.flatMap((object, index): Translated[] => {
    if (configs[index]) return [{ index, object: pruned(configs[index]), role: 'main', origins: [] }];
    return upjetKindOf(object) ? [] : [{ index, object, role: 'other', origins: [] }];
  });
  const manifests = distinct(translated, findings).filter(({ index }) => !findings[index]?.hasError);
  return {
    manifests: [...manifests, ...others].sort((a, b) => a.index - b.index),
    folded: new Map([...holders].flatMap(([part, holder]) => (holder ? [[part.index, holder.index] as const] : []))),
    findings: [...new Map(findings.flatMap(({ all }) => all).map((each) => [canonical(each), each])).values()],
  };
}

function translate(subject: Subject, parts: readonly Subject[], estate: Estate): Translated[] {
  const { index, object, findings, namespace } = subject;
  const select = (link: Link): Link[] => selected(link, subject, estate);
  const main = new Draft(subject.descriptor, select);
  const children = new Map<string, Child>();
  const childOf: Walk['childOf'] = (parent, kind, azureName) => {
    const key = `${kind}/${azureName}`;
    const isOnly = azureName === undefined || /^(default|current)$/i.test(azureName);
    const name = isOnly ? subject.name : `${subject.name}-${slugOf(azureName)}`;
    const child = children.get(key) ?? { parent, draft: new Draft(descriptorOf(kind), select), name, azureName };
    children.set(key, child);
    return child.draft;
  };
  const readers: JsonObject[] = [];
  const read: Walk['read'] = (id, rule) => {
    const { source, observer } = observe(id, rule, subject);
    if (observer) readers.push(observer);
    return source;
  };
  for (const each of [subject, ...parts])
    each.findings.attempt(['spec'], () => writeFields(each, main, { childOf, read }));
  for (const part of parts) checkPart(part, subject);

  const { placement, observers } = place(subject, estate);
  // An object that only observes may have nothing but its ID.
  const externalName = Object.keys(placement).length === 0 ? (subject.id ?? subject.azureName) : subject.azureName;
  if (externalName === undefined && overridesFor(subject.descriptor.type).namedAfter) {
    const cause = 'upjet gave it a random name, so one that exists already cannot be found from this manifest';
    findings.warn(['metadata'], cause, 'translate the live object, with armature migrate --cluster');
  }
  const connection = getAt(object, ['spec', 'writeConnectionSecretToRef']);
  const at = ['spec', 'writeConnectionSecretToRef'];
  const secret = connection ? secretOf(connection, { at, namespace, warn: findings.warn }) : undefined;

  const nameOf = (draft: Draft): string =>
    [...children.values()].find((each) => each.draft === draft)?.name ?? subject.name;
  const added = [...children.values()].flatMap(({ parent, draft, name, azureName }) => {
    const link = new Link('Ref', { name: nameOf(parent) }, parent.descriptor);
    const parentIdRef = pointerFor(link, placementOf(draft.descriptor).parentId);
    return manifestsOf(subject, draft, 'added', { ...metadataOf(object, namespace, azureName), name }, { parentIdRef });
  });
  return [
    ...[...observers, ...readers].map((each): Translated => ({
      index,
      object: pruned(each),
      role: 'added',
      origins: [],
    })),
    ...manifestsOf(subject, main, 'main', metadataOf(object, namespace, externalName), placement, secret),
    ...added,
  ];
}

function writeFields(
  { index, object, map, block, azureName, findings }: Subject,
  main: Draft,
  others: Pick<Walk, 'childOf' | 'read'>,
): void {
  for (const [key] of membersIn(object, 'spec').filter(([each]) => !SPEC.test(each))) {
    findings.refuse(['spec', key], 'this field has no counterpart', 'remove it');
  }
  if (getAt(object, ['metadata', 'deletionTimestamp'])) {
    findings.refuse(['metadata', 'deletionTimestamp'], 'upjet is deleting this resource', 'let it finish');
  }
  const [walk, target] = [
    { index, findings, azureName, ...others },
    { main, draft: main, base: [] },
  ];
  if (map.warn !== undefined) warn(map.warn, ['kind'], walk);
  // Terraform's defaults are no wish of someone who only observes.
  if (!writes(object) && block.written.every(({ key }) => !Object.hasOwn(map.fields, key))) return;
  const from = { index, at: ['spec'] };
  const start = pathOf(map.to);
  const within = { ...target, base: main.fieldAt(start)?.type === 'array' ? main.append(start, { from }) : start };
  writeBlock(block, within, walk);
  writeConstants(map.set, block, within, walk, { from, isDefault: true });
}

function writes(object: JsonObject): boolean {
  return policiesOf(object)?.some((policy) => policy === 'Create' || policy === 'Update') ?? true;
}

/** A part is written under its holder's policies and config, so they must allow the same. */
function checkPart(part: Subject, holder: Subject): void {
  const of = `the ${textIn(holder.object, 'kind')} that it becomes a field of`;
  part.findings.attempt(['spec'], () => {
    if (writes(part.object) !== writes(holder.object)) {
      const path = ['spec', 'managementPolicies'];
      throw new Untranslatable(`only one of this and ${of} may write`, 'give both the same policies', path);
    }
  });
  if (!part.findings.hasError) return;
  const cause = `its ${textIn(part.object, 'kind')} ${part.name} cannot be translated, and would be lost`;
  holder.findings.refuse([], cause, 'correct that first');
}

function manifestsOf(
  { index, object, map }: Subject,
  draft: Draft,
  role: Translated['role'],
  metadata: JsonObject,
  placement: JsonObject,
  writeConnectionSecretToRef?: JsonObject,
): Translated[] {
  const type = map.apiVersion && `${draft.descriptor.type}@${map.apiVersion}`;
  const { apiVersion, kind } = type ? ARM_RESOURCE : typeOf(draft.descriptor);
  const secretName = `${textIn(metadata, 'name')}-${kind.toLowerCase()}`;
  const { body, initProvider, valuesFrom, ignoreChanges, secrets } = filledFrom(draft, secretName);
  const spec = {
    forProvider: type ? { type, ...placement, body } : { ...placement, ...body },
    initProvider: unlessEmpty(initProvider) && (type ? { body: initProvider } : initProvider),
    valuesFrom: unlessEmpty(valuesFrom),
    arm: { adopt: true, ignoreChanges: unlessEmpty(ignoreChanges) },
    writeConnectionSecretToRef,
    managementPolicies: policiesOf(object),
    providerConfigRef: configOf(object),
  };
  const origins = draft.writes.map(({ from, path }) => ({ ...from, path }));
  const manifest = { index, object: pruned({ apiVersion, kind, metadata, spec }), role, origins };
  if (!unlessEmpty(secrets)) return [manifest];
  const { namespace } = metadata;
  const secret = { apiVersion: 'v1', kind: 'Secret', metadata: { name: secretName, namespace }, stringData: secrets };
  return [manifest, { index, object: pruned(secret), role: 'added', origins: [] }];
}

/** Where our kind has no selector for many, the objects of the input that one matches are named. */
function selected(selector: Link, from: Subject, estate: Estate): Link[] {
  const { pointer, target, yields } = selector;
  const found = target ? estate.find(selector, target, from) : [];
  const { namespace, policy } = pointer;
  if (found.length < 2) return [selector];
  return found.map(({ name }) => new Link('Ref', { name, namespace, policy }, target, yields));
}

/** Several of upjet's kinds become one of ours, so that two objects may come to have one name. */
function distinct(manifests: readonly Translated[], findings: readonly Findings[]): Translated[] {
  const seen = new Map<string, Translated>();
  return manifests.filter((manifest) => {
    const { index, object } = manifest;
    const name = textIn(object, 'metadata', 'name');
    const key = canonical([object.apiVersion, object.kind, textIn(object, 'metadata', 'namespace'), name]);
    const earlier = name ? seen.get(key) : undefined;
    if (!earlier) return findings[index]?.hasError === false && seen.set(key, manifest);
    if (!sameJson(earlier.object, object)) {
      const cause = `an earlier object also becomes the ${textIn(object, 'kind')} ${name}`;
      findings[index]?.refuse(['metadata', 'name'], cause, 'rename one, and keep its Azure name as its external name');
    }
    return false;
  });
}

function unlessEmpty<T extends Json>(value: T): T | undefined {
  return Object.keys(value ?? {}).length > 0 ? value : undefined;
}

/** Without the members that are `undefined`. */
function pruned(object: JsonObject): JsonObject {
  const copy: unknown = JSON.parse(JSON.stringify(object));
  return isObject(copy) ? copy : {};
}
