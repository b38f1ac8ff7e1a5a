/** Checks what a host says of other entries, and its own variables. */
import { quoted } from '../../identifiers/names.js';
import { listSome } from '../../json/text.js';
import type { Finding } from '../../manifests/validate/finding.js';
import { closest, didYouMean } from '../../manifests/validate/suggest.js';
import type { Entry } from './entry.js';
import { entryPath } from '../errors.js';

type Advice = Omit<Finding, 'path'>;

export const VARIABLE_NAME: RegExp = /^[A-Za-z_]\w{0,199}$/;

/** `names` has those of all entries, and `sound` the entries that have no problem of their own. */
export function checkUses(host: Entry, sound: readonly Entry[], names: readonly string[]): Finding[] {
  const { uses = [], access = {} } = host;
  const moduleOf = (name: string): Entry['module'] | undefined => sound.find((each) => each.name === name)?.module;

  function use(name: string, at: number): Advice | undefined {
    const others = names.filter((each) => each !== host.name);
    if (name === host.name) return { cause: 'a host cannot use itself', next: 'remove it' };
    if (uses.indexOf(name) < at) return { cause: `${quoted(name)} is listed twice`, next: 'remove one' };
    if (!others.includes(name)) {
      const next =
        didYouMean(closest(name, others)) ?? `add it${others.length > 0 ? `, or use one of ${listSome(others)}` : ''}`;
      return { cause: `the App has no entry ${quoted(name)}`, next };
    }
    const module = moduleOf(name);
    return module && !module.connect
      ? { cause: `${module.type} offers nothing to a host`, next: 'remove it' }
      : undefined;
  }
  function level(name: string, wanted: string): Advice | undefined {
    if (!uses.includes(name))
      return { cause: `the host does not use ${quoted(name)}`, next: 'add it to uses, or remove this' };
    const module = moduleOf(name);
    if (!module || module.access?.includes(wanted)) return undefined;
    if (!module.access) return { cause: `${module.type} has one level of access`, next: 'remove this' };
    return { cause: `${module.type} has no level ${quoted(wanted)}`, next: `use one of ${module.access.join(', ')}` };
  }
  function variable(name: string): Advice | undefined {
    if (VARIABLE_NAME.test(name)) return undefined;
    return {
      cause: `${quoted(name)} cannot be the name of a variable`,
      next: 'use letters, digits and _, with no digit first',
    };
  }

  const at = (field: string, step: string | number, advice: Advice | undefined): Finding[] =>
    advice ? [{ path: entryPath(host.name, field, step), ...advice }] : [];
  return [
    ...uses.flatMap((name, index) => at('uses', index, use(name, index))),
    ...Object.entries(access).flatMap(([name, wanted]) => at('access', name, level(name, wanted))),
    ...(['env', 'secretEnv'] as const).flatMap((field) =>
      Object.keys(host[field] ?? {}).flatMap((name) => at(field, name, variable(name))),
    ),
  ];
}
