/** Checks one entry of an App against its module. */
import { quoted } from '../../identifiers/names.js';
import { parseArmId } from '../../identifiers/parse.js';
import { sameType } from '../../identifiers/types.js';
import { getAt } from '../../json/access.js';
import type { Path } from '../../json/path.js';
import { listSome } from '../../json/text.js';
import { mapMembers, type JsonObject } from '../../json/value.js';
import type { ObjectSchema, Schema } from '../../runtime/library/schema.js';
import type { KeyReference } from '../../runtime/inputs.js';
import { attempt, type Finding } from '../../manifests/validate/finding.js';
import { closest, didYouMean } from '../../manifests/validate/suggest.js';
import { ENTRY_FIELDS, ENTRY_NAME, HOST_FIELDS } from '../document.js';
import { entryPath } from '../errors.js';
import type { Module, Modules } from '../modules/module.js';
import { shapeOf, type Shape } from './shape.js';

export interface Entry {
  readonly name: string;
  /** What its resources are named after. It is `name` unless the entry was renamed. */
  readonly originalName: string;
  readonly module: Module;
  /** With their defaults. */
  readonly inputs: JsonObject;
  readonly existing?: string;
  readonly deleteData?: boolean;
  readonly adopt?: boolean;
  readonly uses?: readonly string[];
  readonly access?: Readonly<Record<string, string>>;
  readonly env?: Readonly<Record<string, string>>;
  readonly secretEnv?: Readonly<Record<string, KeyReference>>;
}

const SHAPES = new WeakMap<Module, { readonly made: Shape; readonly existing: Shape }>();

/** `written` has passed the App's own schema, which knows the fields that are no inputs. */
export function parseEntry(
  name: string,
  written: JsonObject,
  modules: Modules,
): { entry?: Entry; findings: Finding[] } {
  const type = written.type as string;
  const module = modules.get(type);
  if (!module) return { findings: [...checkName(name), unknownType(name, type, modules)] };

  const shape = shapesOf(module)[written.existing === undefined ? 'made' : 'existing'];
  const { filled, findings: misfits } = shape({ spec: { resources: { [name]: written } } });
  const findings = [
    ...checkName(name),
    ...misfits,
    ...checkHostFields(name, written, module),
    ...checkExisting(name, written, module),
  ];
  if (findings.length > 0) return { findings };

  const whole = getAt(filled, entryPath(name)) as JsonObject;
  const isInput = (field: string): boolean => Object.hasOwn(module.inputs?.properties ?? {}, field);
  const inputs = mapMembers(whole, (value, field) => (isInput(field) ? value : undefined));
  return {
    entry: {
      originalName: name,
      ...mapMembers(whole, (value, field) => (isInput(field) ? undefined : value)),
      name,
      module,
      inputs,
    },
    findings,
  };
}

function shapesOf(module: Module): { readonly made: Shape; readonly existing: Shape } {
  const { properties, required = [] }: Partial<ObjectSchema> = module.inputs ?? {};
  const holding = (field: string, inner: Schema): Schema => ({ type: 'object', properties: { [field]: inner } });
  const demanding = (names: readonly string[]): Shape => {
    const entry: Schema = {
      type: 'object',
      required: names,
      properties: { ...properties, ...ENTRY_FIELDS, ...HOST_FIELDS },
    };
    return shapeOf(holding('spec', holding('resources', { type: 'object', additionalProperties: entry })));
  };
  const shapes = SHAPES.get(module) ?? {
    made: demanding(required),
    existing: demanding(required.filter((name) => module.existing?.inputs?.includes(name))),
  };
  SHAPES.set(module, shapes);
  return shapes;
}

function checkName(name: string): Finding[] {
  if (ENTRY_NAME.test(name)) return [];
  const next = 'use up to 32 of a-z, 0-9 and single inner hyphens, beginning with a letter';
  return [{ path: entryPath(name), cause: `${quoted(name)} cannot be the name of an entry`, next }];
}

function unknownType(name: string, type: string, modules: Modules): Finding {
  const types = [...modules.keys()].sort();
  const guess = closest(type, types) ?? types.find((each) => each.endsWith(`.${type}`));
  const next =
    didYouMean(guess) ??
    `list its package under armature.modules in package.json, or use one of ${listSome(types, 30)}`;
  return { path: entryPath(name, 'type'), cause: `no module has the type ${quoted(type)}`, next };
}

function checkHostFields(name: string, written: JsonObject, module: Module): Finding[] {
  if (module.configure) return [];
  return Object.keys(HOST_FIELDS)
    .filter((field) => written[field] !== undefined)
    .map((field) => ({
      path: entryPath(name, field),
      cause: `${module.type} is no host`,
      next: 'move this to the host, or remove it',
    }));
}

function checkExisting(name: string, written: JsonObject, { type, existing, inputs, ...module }: Module): Finding[] {
  const id = written.existing;
  if (typeof id !== 'string') return [];
  const path = entryPath(name, 'existing');
  if (!existing) return [{ path, cause: `${type} cannot stand for an existing resource`, next: 'remove it' }];

  const malformed = attempt(path, () => parseArmId(id));
  const idle = ['deleteData', 'adopt', ...Object.keys({ ...(module.configure && HOST_FIELDS), ...inputs?.properties })]
    .filter((field) => written[field] !== undefined && !existing.inputs?.includes(field))
    .map((field) => ({
      path: entryPath(name, field),
      cause: 'this has no effect, since an existing resource is only observed',
      next: 'remove it, or remove existing',
    }));
  return [...(malformed.length > 0 ? malformed : checkIdType(path, id, existing.type)), ...idle];
}

export function checkIdType(path: Path, id: string, wanted: string): Finding[] {
  const { type } = parseArmId(id);
  return sameType(type, wanted)
    ? []
    : [{ path, cause: `this is the ID of a ${type}`, next: `give that of a ${wanted}` }];
}
