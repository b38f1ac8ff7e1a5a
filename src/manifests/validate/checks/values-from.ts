import { BUILT_INS } from '../../../external/arm/built-ins.js';
import { quoted } from '../../../identifiers/names.js';
import { covers, setAt } from '../../../json/access.js';
import { parsePath, type Path } from '../../../json/path.js';
import { listSome } from '../../../json/text.js';
import { entries, isList, isObject, member, type Json, type JsonObject } from '../../../json/value.js';
import { NAME_PATH, PLACEHOLDER, SOURCE_NAMES } from '../../../runtime/inputs.js';
import { attempt, type Finding } from '../finding.js';
import { closest, didYouMean } from '../suggest.js';

/** In place of a value that only the cluster knows. */
export const FROM_ELSEWHERE = '{from elsewhere}';

/** Checks the entries, and gives `forProvider` as they would leave it. Their paths start from `root`. */
export function applyValuesFrom(
  forProvider: JsonObject,
  valuesFrom: Json | undefined,
  root: Path,
): { filled: JsonObject; findings: Finding[] } {
  let filled = forProvider;
  const opaque: Path[] = [];
  function fill(text: string): void {
    if (text === NAME_PATH) return;
    const path = [...root, ...parsePath(text)];
    // An earlier entry may bring a whole object, of which nothing is known here.
    if (!opaque.some((earlier) => covers(earlier, path))) filled = setAt(filled, path, FROM_ELSEWHERE);
    opaque.push(path);
  }

  const findings = (isList(valuesFrom) ? valuesFrom : []).flatMap((entry, index) => {
    if (!isObject(entry)) return [];
    const at = ['spec', 'valuesFrom', index];
    const inputs = entries(isObject(entry.values) ? entry.values : {});
    const names = inputs.map(([name]) => name);
    const isName = entry.path === NAME_PATH;
    const builtIns = BUILT_INS.filter((name) => !(isName && name.startsWith('self.')));
    return [
      ...checkPath([...at, 'path'], entry.path, fill),
      ...checkSource(at, entry, [...SOURCE_NAMES, 'template']),
      ...inputs.flatMap(([name, input]) =>
        isObject(input) ? checkSource([...at, 'values', name], input, SOURCE_NAMES) : [],
      ),
      ...checkTemplate([...at, 'template'], entry.template, [...names, ...builtIns]),
      ...(isName ? checkNameSources(at, [entry, ...inputs.map(([, input]) => input)]) : []),
    ];
  });
  return { filled, findings };
}

/** A path that is no string, or an empty one, is the schema's to refuse. */
export function checkPath(at: Path, text: Json | undefined, use: (text: string) => unknown = parsePath): Finding[] {
  return typeof text === 'string' && text !== '' ? attempt(at, () => use(text)) : [];
}

function checkSource(at: Path, source: JsonObject, choices: readonly string[]): Finding[] {
  const given = choices.filter((choice) => member(source, choice) !== undefined);
  const findings = checkPath([...at, 'fieldPath'], source.fieldPath);
  if (given.length === 1) return findings;
  const cause = given.length === 0 ? 'it has no source' : `it has several sources: ${given.join(', ')}`;
  return [...findings, { path: at, cause, next: `give exactly one of ${choices.join(', ')}` }];
}

function checkNameSources(at: Path, sources: readonly Json[]): Finding[] {
  if (sources.every((source) => member(source, 'secretKeyRef') === undefined)) return [];
  return [{ path: at, cause: 'a name is shown to everyone', next: 'take it from anything but a Secret' }];
}

function checkTemplate(at: Path, template: Json | undefined, names: readonly string[]): Finding[] {
  if (typeof template !== 'string') return [];
  const used = new Set([...template.matchAll(PLACEHOLDER)].flatMap(([, name]) => name ?? []));
  const unknown = [...used].filter((name) => !names.includes(name));
  const [first] = unknown;
  if (first === undefined) return [];
  const next = didYouMean(closest(first, names)) ?? 'add what is missing, or write $${ for a literal ${';
  return [{ path: at, cause: `the template uses ${listSome(unknown.map(quoted))}, which values lacks`, next }];
}
