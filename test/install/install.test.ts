import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, expect, test } from '@jest/globals';
import { copyExample, inRepository, run, temporaryFolder } from '../runtime/library/support.js';
import { unpack, writeBase } from '../build/packaging/support.js';

const EXAMPLES = ['queues', 'grafana'];
const LIMIT_MS = 1_800_000;

// In the environment, so that the npm which prepares a git dependency has them too.
const env = {
  ...process.env,
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
  npm_config_fund: 'false',
  npm_config_update_notifier: 'false',
  GIT_ALLOW_PROTOCOL: 'file',
  GIT_CONFIG_GLOBAL: '/dev/null',
};

async function succeed(cwd: string, program: string, ...args: string[]) {
  const { status, stdout, stderr } = await run(program, args, { cwd, env });
  if (status === 0) return stdout;
  throw new Error(`${program} ${args.join(' ')} failed in ${cwd}:\n${stdout}${stderr}`);
}

/** What a fresh clone would have if all changes were committed: no dist/ and no node_modules/. */
const repository = temporaryFolder();
beforeAll(async () => {
  const files = await succeed(inRepository(''), 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
  for (const file of files.split('\0').filter((each) => each && existsSync(inRepository(each)))) {
    cpSync(inRepository(file), join(repository, file));
  }
  await succeed(repository, 'git', 'init');
  await succeed(repository, 'git', 'add', '--all');
  await succeed(repository, 'git', '-c', 'user.name=test', '-c', 'user.email=test@example.org', 'commit', '-qm', 'All');
}, LIMIT_MS);

const SOURCES: Record<string, () => Promise<string>> = {
  async 'npm pack'() {
    const folder = temporaryFolder();
    const name = await succeed(repository, 'npm', 'pack', '--silent', '--pack-destination', folder);
    return `file:${join(folder, name.trim())}`;
  },
  'a git URL': async () => `git+${pathToFileURL(repository).href}`,
};

/** Both examples as workspaces of one project, so that Armature is built and installed once for the two. */
async function install(dependency: string) {
  const project = temporaryFolder();
  writeFileSync(join(project, 'package.json'), JSON.stringify({ type: 'module', workspaces: EXAMPLES }));
  for (const name of EXAMPLES) {
    copyExample(name, join(project, name));
    const file = join(project, name, 'package.json');
    const manifest = JSON.parse(readFileSync(file, 'utf8'));
    writeFileSync(
      file,
      JSON.stringify({ ...manifest, dependencies: { ...manifest.dependencies, 'crossplane-armature': dependency } }),
    );
  }
  await succeed(project, 'npm', 'install');
  return project;
}

/** Every import path must load, and must compile with no types but Node's and with no check skipped. */
async function importEverything(project: string) {
  const { exports } = JSON.parse(readFileSync(inRepository('package.json'), 'utf8'));
  const paths = Object.keys(exports).map((path) => `crossplane-armature${path.slice(1).replace('*', 'storage')}`);
  writeFileSync(join(project, 'all.ts'), paths.map((path, at) => `export * as _${at} from '${path}';\n`).join(''));
  const tsc = ['--no', '--', 'tsc', '--noEmit', '--strict', '--module', 'nodenext', '--types', 'node', 'all.ts'];
  await succeed(project, 'npx', ...tsc);
  await succeed(project, process.execPath, 'all.ts');
}

/** Packages an example, and gives the program in its image, far from any node_modules. */
async function packaged(example: string) {
  const [base, folder] = [await writeBase(temporaryFolder()), temporaryFolder()];
  await succeed(example, 'npx', '--no', '--', 'armature', 'package', `--base=${base}`, '--out=provider.xpkg');
  return join(unpack(join(example, 'provider.xpkg'), folder).root, 'app/main.mjs');
}

test.concurrent.each(Object.keys(SOURCES))(
  'installed from %s, both examples compile, pass and can be packaged, and the sandbox runs',
  async (source) => {
    const project = await install(await SOURCES[source]!());
    await importEverything(project);
    for (const name of EXAMPLES) expect(await succeed(join(project, name), 'npm', 'test')).toMatch(/\bpass 1\n/);

    for (const name of EXAMPLES) {
      const program = await packaged(join(project, name));
      const { items } = JSON.parse(await succeed(project, process.execPath, program, 'crds', '-o', 'json'));
      expect(items.at(-1).spec.group).toContain(`${name}.example.org`);
    }

    const group = `--filename=${inRepository('examples/group.yaml')}`;
    const script = 'kubectl apply "$0" && kubectl wait "$0" --for=condition=Ready --timeout=90s';
    const sandbox = ['--no', '--', 'armature', 'sandbox', '--kinds=resourcegroups.*', '--', 'sh', '-c', script, group];
    expect(await succeed(project, 'npx', ...sandbox)).toContain('condition met');
  },
  LIMIT_MS,
);
