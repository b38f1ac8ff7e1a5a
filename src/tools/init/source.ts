/** Where a new project gets Armature from. That is never a name in a registry, which anyone could take. */
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { getAt } from '../../json/access.js';
import { tryParseJson } from '../../json/value.js';

const URL_LIKE = /^(git(\+\w+)?|https?):\/\/|^(github|gitlab|bitbucket):/;

/** As package.json writes it. */
export function sourceOfArmature({
  home,
  armature,
}: {
  readonly home: string;
  readonly armature?: string | undefined;
}): string {
  if (armature !== undefined) return specOf(armature, '.');
  if (basename(dirname(home)) !== 'node_modules') return specOf(home, '.');

  // A link to an installed copy would have npm try to build it, so the new project installs it as this one was.
  const receipt = join(dirname(home), '.package-lock.json');
  const installed = existsSync(receipt) ? tryParseJson(readFileSync(receipt, 'utf8')) : undefined;
  const resolved = getAt(installed ?? {}, ['packages', `node_modules/${basename(home)}`, 'resolved']);
  if (typeof resolved === 'string') return specOf(resolved, dirname(dirname(home)));
  throw new Error(
    'cannot tell where this copy of Armature came from: give --armature with a path, a tarball or a git URL',
  );
}

function specOf(source: string, base: string): string {
  if (URL_LIKE.test(source)) return source;
  const path = resolve(base, source.replace(/^file:/, ''));
  if (existsSync(path)) return `file:${realpathSync(path)}`;
  throw new Error(`there is no ${path} to install Armature from: give --armature with a path, a tarball or a git URL`);
}
