/**
 * Finds the bases of our entries, and the patches that write to them. The entries are translated with a sample in the
 * place of each patched value, and again with another: what differs is where the value lands, and how it changes.
 */
import { covers, getAt, removeAll, setAt, textIn } from '../../../../json/access.js';
import { formatPath, type Path } from '../../../../json/path.js';
import { canonical, isList, isObject, sameJson, type Json, type JsonObject } from '../../../../json/value.js';
import { EXTERNAL_NAME } from '../../../../runtime/wire.js';
import { leaveOut } from '../../../import/settings.js';
import { Untranslatable } from '../../manifests/finding.js';
import { distantSecretsOf } from '../copies.js';
import { differences } from '../differences.js';
import { namespaceFor, translateEntries, type Entries } from '../entries.js';
import { fieldPathOf, type Template } from './patches.js';
import { patchesFor, type Effect } from './transforms.js';
import {
  competes,
  landingsAt,
  refuseVariable,
  SAMPLE,
  textSample,
  variablesOf,
  type Samples,
  type Variable,
} from './variables.js';

export interface Written {
  /** The name of upjet's entry that it comes from. */
  readonly from: string;
  readonly base: JsonObject;
  readonly patches: readonly JsonObject[];
}

type Values = ReadonlyMap<Variable, Json | undefined>;

export function writesOf(
  templates: readonly Template[],
  schema: Json | undefined,
  namespace: string | undefined,
): Map<string, Written> {
  const variables = variablesOf(templates, schema);
  const translate = (values: Values): Entries => translateWith(templates, values, namespace);
  const chosen = chooseSamples(variables, templates, translate);
  const usual: Values = new Map([...chosen].map(([variable, { values }]) => [variable, values[0]]));
  const { successors } = translate(usual);
  const objectsOf = (entries: Entries): JsonObject =>
    Object.fromEntries([...entries.successors].map(([key, { object }]) => [key, withoutMadeUpName(object)]));
  /** Of two patches to one path the later wins, so the others of a variable's paths are left out. */
  const varying = (variable: Variable, value: Json | undefined): Entries =>
    translate(new Map([...[...usual].filter(([other]) => !competes(other, variable)), [variable, value]]));

  const effects = [...chosen].flatMap(([variable, samples]): Effect[] => {
    const variants = samples.values.map((value) => varying(variable, value));
    const [refusal] = variants.flatMap(({ refusals }) => refusals);
    if (refusal) refuseVariable(variable, `${formatPath(refusal.path)} of ${refusal.entry}: ${refusal.cause}`);
    const [first, ...others] = variants.map(objectsOf);
    const paths = outermost(
      others.flatMap((other) => differences(first, other)).map((path) => wholeValueAt(path, samples, first)),
    );
    if (paths.some((path) => path.length < 3)) refuseVariable(variable, 'its value decides which objects there are');
    if (
      paths.length === 0 &&
      variable.uses.some(({ path }) => path[1] === 'deletionPolicy') &&
      variable.uses.some(({ template }) => patchesPolicies(template, variables))
    ) {
      refuseVariable(variable, 'it and managementPolicies become one field');
    }
    return paths.map((path) => ({
      variable,
      samples,
      path,
      results: [first, ...others].map((each) => getAt(each, path)),
    }));
  });

  const unpatched = new Map(variables.map((variable) => [variable, objectsOf(varying(variable, undefined))]));
  const { bases, constants } = basesOf(objectsOf({ successors } as Entries), unpatched, effects);
  const byPath = [...Map.groupBy(effects, ({ path }) => formatPath(path)).values()];
  const carrying = byPath.flatMap((shared) =>
    patchesFor(shared).map((patch) => ({ path: (shared[0] as Effect).path, patch })),
  );
  const patches = [...carrying, ...constants].map(({ path: [entry, ...path], patch }) => ({
    entry,
    patch: { ...patch, toFieldPath: fieldPathOf(path) },
  }));
  return new Map(
    [...successors].map(([key, { from }]) => {
      const base = bases[key] as JsonObject;
      if (SAMPLE.test(canonical(base))) {
        throw new Untranslatable(
          'it needs its own name, which Crossplane generates',
          'patch metadata.name',
          templates.find(({ name }) => name === from)?.at,
        );
      }
      const own = patches.filter(({ entry }) => entry === key).map(({ patch }) => patch);
      // The API server demands the member, though all that it holds may be optional.
      return [
        key,
        {
          from,
          base:
            base.apiVersion === 'v1'
              ? base
              : setAt(base, ['spec', 'forProvider'], getAt(base, ['spec', 'forProvider']) ?? {}),
          patches: own,
        },
      ];
    }),
  );
}

/** Stands for the name that Crossplane generates. Each entry's ends in its position. */
const MADE_UP = textSample(0, 'a');

/** The name in Azure is the object's by default, and needs no patch of its own then. */
function withoutMadeUpName(object: JsonObject): JsonObject {
  const [name, externalName] = [
    ['metadata', 'name'],
    ['metadata', 'annotations', EXTERNAL_NAME],
  ];
  const isSame = textIn(object, ...name) === textIn(object, ...externalName);
  const isMadeUp = textIn(object, ...name).startsWith(MADE_UP);
  return [...(isSame ? [externalName] : []), ...(isMadeUp ? [name] : [])].reduce(leaveOut, object);
}

/**
 * A patch whose source is unset leaves the base as it is, so the base has what would be there without the patch. What
 * comes with the value, such as the switch of its feature, gets a patch of its own from the same source.
 */
function basesOf(
  usual: JsonObject,
  unpatched: ReadonlyMap<Variable, JsonObject>,
  effects: readonly Effect[],
): { bases: JsonObject; constants: { path: Path; patch: JsonObject }[] } {
  const resetAt = (bases: JsonObject, path: Path, variable: Variable): JsonObject => {
    const fallback = getAt(unpatched.get(variable), path);
    if (fallback !== undefined && !SAMPLE.test(canonical(fallback))) return setAt(bases, path, fallback);
    return typeof path.at(-1) === 'number' ? removeAll(bases, [path]) : leaveOut(bases, path);
  };
  let bases = effects.reduceRight((rest, { variable, path }) => resetAt(rest, path, variable), usual);

  const constants = [...unpatched].flatMap(([variable, without]) =>
    differences(without, usual).flatMap((path) => {
      if (path.length < 3 || effects.some((effect) => covers(effect.path, path))) return [];
      const leaves = leavesOf(getAt(bases, path), path);
      if (leaves.length > 0 && !variable.isOptional) return [];
      if (leaves.some(([leaf]) => leaf.slice(path.length).some((step) => typeof step === 'number'))) {
        const next = "make the patch Required, or give the composite's definition too if that requires the field";
        throw new Untranslatable(
          `${formatPath(path.slice(1))} depends on whether its source is set`,
          next,
          variable.uses[0]?.at,
        );
      }
      bases = resetAt(bases, path, variable);
      return leaves.map(([leaf, result]) => {
        const match = { type: 'match', match: { patterns: [{ type: 'regexp', regexp: '.*', result }] } };
        const transforms = [{ type: 'string', string: { type: 'Format', fmt: '%v' } }, match];
        return { path: leaf, patch: { ...variable.uses[0]?.patch, transforms } };
      });
    }),
  );
  return { bases, constants };
}

function leavesOf(value: Json | undefined, path: Path): [Path, Json][] {
  if (typeof value !== 'object' || value === null) return value === undefined ? [] : [[path, value]];
  const members = isList(value) ? [...value.entries()] : Object.entries(value);
  return members.flatMap(([step, inner]) => leavesOf(inner, [...path, step]));
}

function translateWith(templates: readonly Template[], values: Values, others: string | undefined): Entries {
  const uses = [...values].flatMap(([variable, value]) => variable.uses.map((use) => ({ ...use, value })));
  const objects = new Map(
    templates.map((template, position) => {
      const named = setAt(
        template.base,
        ['metadata', 'name'],
        textIn(template.base, 'metadata', 'name') || MADE_UP + position,
      );
      const own = template.patches.flatMap(({ patch }) =>
        uses.filter((use) => use.template === template && use.patch === patch),
      );
      return [
        template.name,
        own.reduce((object, { path, value }) => (value === undefined ? object : put(object, path, value)), named),
      ];
    }),
  );
  const own = namespaceFor(objects.values()) ?? others;
  const entries = translateEntries(objects, { own, others });
  const distant = [...objects].flatMap(([entry, object]) =>
    distantSecretsOf(object, own).map(({ path }) => ({
      entry,
      path,
      cause: "this Secret may be in another namespace than the composite's connection Secret",
      next: 'give both the same namespace, or keep the pipeline step',
    })),
  );
  return { ...entries, refusals: [...entries.refusals, ...distant] };
}

/** As `setAt`, but that a patch may name the elements of a list in any order. */
function put(object: JsonObject, path: Path, value: Json): JsonObject {
  const padded = path.reduce<JsonObject>((rest, step, depth) => {
    const list = getAt(rest, path.slice(0, depth)) ?? [];
    if (typeof step !== 'number' || !isList(list) || list.length >= step) return rest;
    return setAt(rest, path.slice(0, depth), [...list, ...Array<null>(step - list.length).fill(null)]);
  }, object);
  return setAt(padded, path, value);
}

/** Tries each variable's next guess for as long as the translation objects to its field. */
function chooseSamples(
  variables: readonly Variable[],
  templates: readonly Template[],
  translate: (values: Values) => Entries,
): Map<Variable, Samples> {
  const left = new Map(variables.map((variable) => [variable, variable.guesses]));
  for (;;) {
    const chosen = new Map([...left].map(([variable, [guess]]) => [variable, guess as Samples]));
    const { refusals } = translate(new Map([...chosen].map(([variable, { values }]) => [variable, values[0]])));
    const [first] = refusals;
    if (!first) return chosen;
    const isAbout = (variable: Variable, { entry, path }: (typeof refusals)[number]): boolean =>
      variable.uses.some(
        (use) =>
          use.template.name === entry &&
          path.length > 2 &&
          (covers(use.path, path) || sameJson(use.path.slice(0, -1), path)),
      );
    const blamed = [...left].filter(
      ([variable, guesses]) => guesses.length > 1 && refusals.some((each) => isAbout(variable, each)),
    );
    for (const [variable, guesses] of blamed) left.set(variable, guesses.slice(1));
    if (blamed.length > 0) continue;

    const patch = variables.find((variable) => isAbout(variable, first));
    if (patch && landingsAt(patch.uses[0]?.template as Template, first.path).length > 0) {
      const next = "give the composite's definition too, with an enum for this field; or keep the pipeline step";
      throw new Untranslatable(
        `${formatPath(first.path)} cannot be translated for a value that is not known`,
        next,
        patch.uses[0]?.at,
      );
    }
    const { at = [] } = templates.find(({ name }) => name === first.entry) ?? {};
    throw new Untranslatable(first.cause, first.next, patch?.uses[0]?.at ?? [...at, 'base', ...first.path]);
  }
}

function patchesPolicies(template: Template, variables: readonly Variable[]): boolean {
  return variables.some(({ uses }) =>
    uses.some((use) => use.template === template && use.path[1] === 'managementPolicies'),
  );
}

/** A list or a map that is patched whole differs only in what it holds. */
function wholeValueAt(path: Path, { values: [sample] }: Samples, objects: JsonObject | undefined): Path {
  const above = path.slice(0, -1);
  if (isList(sample)) return sameJson(getAt(objects, above), sample) ? above : path;
  return isObject(sample) && SAMPLE.test(String(path.at(-1) as string)) ? above : path;
}

function outermost(paths: readonly Path[]): Path[] {
  const distinct = [...new Map(paths.map((path) => [formatPath(path), path])).values()];
  return distinct.filter((path) => !distinct.some((other) => other.length < path.length && covers(other, path)));
}
