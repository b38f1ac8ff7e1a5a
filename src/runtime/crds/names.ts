import { globPattern } from '../../json/text.js';

/**
 * The kinds whose `<plural>.<group>` matches any glob. As in Crossplane's activation policies, `*` spans dots. A glob
 * that matches nothing is an error, since it is most likely a slip.
 */
export function selectByCrdName<T>(kinds: readonly T[], nameOf: (kind: T) => string, globs: readonly string[]): T[] {
  const names = kinds.map(nameOf);
  const patterns = globs.map((glob) => {
    const pattern = globPattern(glob);
    if (names.some((name) => pattern.test(name))) return pattern;
    const near = names.find((name) => name.startsWith(glob.toLowerCase().split('.')[0] ?? '')) ?? names.at(-1) ?? '*';
    throw new Error(
      `no kind matches ${JSON.stringify(glob)}: expected a glob over <plural>.<group>, such as '${near}'`,
    );
  });
  return kinds.filter((kind) => patterns.some((pattern) => pattern.test(nameOf(kind))));
}
