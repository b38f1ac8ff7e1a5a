import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { globPattern, listSome } from '../../json/text.js';
import type { JsonObject } from '../../json/value.js';
import { checkName } from '../../runtime/library/names.js';
import { readDocument, type Document } from './openapi/document.js';
import { filesFor, withSignIn } from './openapi/files.js';
import { findResources, type Skipped } from './openapi/resources.js';
import { sourceOfArmature } from './source.js';

export interface InitOptions {
  readonly folder: string;
  /** The root of the copy of Armature that is running. */
  readonly home: string;
  readonly group?: string | undefined;
  readonly openapi?: string | undefined;
  readonly kinds?: readonly string[] | undefined;
  readonly armature?: string | undefined;
}

interface Kinds {
  readonly files: Readonly<Record<string, string>>;
  readonly kinds: readonly string[];
  readonly skipped: readonly Skipped[];
}

/** A project that works where it is. A new one is a copy of it under another name. */
const STARTER = 'examples/providers/starter';
const [STARTER_NAME, STARTER_GROUP] = ['provider-starter', 'starter.example.org'];

const SHARED = [
  'README.md',
  'tsconfig.json',
  'package/crossplane.yaml',
  'examples/config.yaml',
  ...['main', 'api', 'fields'].map((name) => `src/${name}.ts`),
  ...['server', 'handlers.test', 'conformance.test'].map((name) => `test/${name}.ts`),
];
const OF_ITS_KIND = ['src/provider.ts', 'src/kinds/widget.ts', 'test/resources.ts', 'examples/widget.yaml'];

/** Writes nothing unless all of it can be made. */
export async function initProject(options: InitOptions): Promise<Omit<Kinds, 'files'>> {
  const { folder, home, openapi } = options;
  if (options.kinds && openapi === undefined)
    throw new Error('--kinds chooses among those of --openapi: give that too');
  const { name, group } = identityOf(options);
  if (existsSync(folder) && (await readdir(folder)).some((entry) => entry !== '.git')) {
    throw new Error(`${folder} is not empty: name a new folder`);
  }
  const copy = async (paths: readonly string[]): Promise<Record<string, string>> => {
    const read = async (path: string): Promise<[string, string]> => {
      const text = await readFile(join(home, STARTER, path), 'utf8');
      const names = new RegExp(`${STARTER_NAME}|${STARTER_GROUP}`, 'g');
      return [path, text.replace(names, (found) => (found === STARTER_NAME ? name : group))];
    };
    return Object.fromEntries(await Promise.all(paths.map(read)));
  };

  const document = openapi === undefined ? undefined : await readDocument(openapi);
  const { files: own, ...made } = document
    ? kindsIn(document, options.kinds, { name, group })
    : { files: await copy(OF_ITS_KIND), kinds: ['Widget'], skipped: [] };
  const { 'package.json': manifest = '', 'src/api.ts': api = '', ...shared } = await copy([...SHARED, 'package.json']);
  const dependencies = { 'crossplane-armature': sourceOfArmature(options) };
  const files = {
    ...shared,
    ...own,
    'src/api.ts': document ? withSignIn(api, document) : api,
    'package.json': `${JSON.stringify({ ...(JSON.parse(manifest) as JsonObject), dependencies }, undefined, 2)}\n`,
    '.gitignore': 'node_modules/\n*.xpkg\n',
  };
  for (const [path, text] of Object.entries(files)) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), text, { flag: 'wx' });
  }
  return made;
}

function identityOf({ folder, group }: InitOptions): { name: string; group: string } {
  const words =
    basename(resolve(folder))
      .toLowerCase()
      .match(/[a-z\d]+/g) ?? [];
  const subject = words.filter((word, at) => at > 0 || word !== 'provider').join('-');
  if (!subject)
    throw new Error(`${folder} does not say what the provider is for: name a folder such as provider-queues`);
  const identity = { name: `provider-${subject}`, group: group ?? `${subject}.example.org` };
  checkName('name', identity.name);
  checkName('group', identity.group);
  return identity;
}

function kindsIn(
  document: Document,
  globs: readonly string[] | undefined,
  identity: { name: string; group: string },
): Kinds {
  const { resources: all, skipped } = findResources(document);
  if (all.length === 0) {
    const reasons = skipped.map(({ path, reason }) => `\n  ${path}: ${reason}`).join('');
    throw new Error(`the document has no path such as /things/{id} that can be created, read and deleted${reasons}`);
  }
  const stray = globs?.find((glob) => !all.some(({ kind }) => globPattern(glob).test(kind)));
  if (stray !== undefined) {
    throw new Error(
      `no kind matches ${JSON.stringify(stray)}: there are ${listSome(
        all.map(({ kind }) => kind),
        200,
      )}`,
    );
  }
  const chosen = all.filter(({ kind }) => globs?.some((glob) => globPattern(glob).test(kind)) ?? true);
  return { files: filesFor(chosen, identity), kinds: chosen.map(({ kind }) => kind), skipped: globs ? [] : skipped };
}
