/** Which connection details a resource has, and their values once its actions have run. */
import type { Off, Part, Source } from '../../../azure/catalog/connections.js';
import { overridesFor } from '../../../azure/catalog/overrides.js';
import { isMask } from '../../../azure/drift/writable.js';
import { getAt } from '../../../json/access.js';
import { parsePath } from '../../../json/path.js';
import type { Json, JsonObject } from '../../../json/value.js';
import type { ArmOptions } from '../spec.js';

export interface Detail {
  readonly name: string;
  readonly parts: readonly Part[];
  /** The user asked for it, so having no value is an error. A built-in one is left out. */
  readonly required: boolean;
}

/** The type's own details, and the user's, which win by name. */
export function chooseDetails(type: string, live: JsonObject, options: ArmOptions = {}): Detail[] {
  const { connection, upjetConnection = [], listActions = [] } = overridesFor(type);
  const { connectionKeys, connectionDetails: custom = [] } = options;
  for (const { action } of custom) if (action !== undefined) checkReadsOnly(action, listActions);
  const isOff = ({ path, when }: Off): boolean => when.some((off) => off === (getAt(live, parsePath(path)) ?? null));
  const builtIn =
    connectionKeys === 'Upjet'
      ? upjetConnection.flatMap(({ keys, off }) => (off?.some(isOff) ? [] : Object.entries(keys)))
      : Object.entries({
          ...connection?.details,
          ...(connection?.off && isOff(connection.off) ? {} : connection?.credentials),
        });
  return [
    ...builtIn
      .filter(([name]) => !custom.some((detail) => detail.name === name))
      .map(([name, parts]) => ({ name, parts: [parts].flat(), required: false })),
    ...custom.map(({ name, path, action }) => ({ name, parts: [{ path, action }], required: true })),
  ];
}

/** Any other action may change the resource, and these run on every poll. */
function checkReadsOnly(action: string, known: readonly string[]): void {
  if (/^list\w*$/i.test(action) || known.some((each) => each.toLowerCase() === action.toLowerCase())) return;
  const others = known.map((each) => ` or be ${each}`).join('');
  throw new Error(
    `the action ${JSON.stringify(action)} must begin with "list"${others}; correct it in spec.arm.connectionDetails`,
  );
}

/** `lookIn` gives the documents where a source's path may lead to a value, best first. */
export function fillDetails(
  details: readonly Detail[],
  lookIn: (source: Source) => readonly (Json | undefined)[],
): Record<string, string> {
  return Object.fromEntries(
    details.flatMap(({ name, parts, required }) => {
      const texts = parts.map((part) => {
        if (typeof part === 'string') return part;
        const text = textOf(part, lookIn(part));
        if (part.after !== undefined) return text === undefined ? '' : part.after + text;
        if (text === undefined && required) throw noValue(name, part);
        return text;
      });
      return texts.includes(undefined) ? [] : [[name, texts.join('')]];
    }),
  );
}

function textOf(
  { path, pick, base64, pickedBase64 }: Source,
  documents: readonly (Json | undefined)[],
): string | undefined {
  const value = documents.map((document) => getAt(document, parsePath(path))).find(isRevealed);
  if (value === undefined) return undefined;
  const given = typeof value === 'string' ? value : JSON.stringify(value);
  const text = base64 ? decode(given) : given;
  const picked = pick ? new RegExp(pick).exec(text)?.[1] : text;
  return pickedBase64 && picked ? decode(picked) : picked;
}

function decode(base64: string): string {
  return Buffer.from(base64, 'base64').toString();
}

function isRevealed(value: Json | undefined): boolean {
  return value !== undefined && value !== null && !isMask(value);
}

function noValue(name: string, { action, path }: Source): Error {
  return new Error(
    `the connection detail ${name} has no value: ${action ? `the result of ${action}` : 'the resource'} ` +
      `has nothing at ${path}. Correct the path in spec.arm.connectionDetails`,
  );
}
