// Installs the clients into the cache folder, and prints the shell commands that tell the tests where they are.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { cacheFolder, publish } from '../../dist/testing/programs/cache.js';
import { provide } from '../../dist/testing/programs/conda.js';
import { run } from '../../dist/testing/programs/index.js';
import { main } from '../../scripts/lib/project.js';
import { newSearch } from '../../scripts/lib/search.js';

const PYTHON = { title: 'Python and uv', packages: { python: '3.13.16', uv: '0.12.21' }, programs: ['python', 'uv'] };
const TOFU = {
  title: 'OpenTofu and azurerm',
  packages: { opentofu: '1.11.5', 'terraform-provider-azurerm': '4.74.0' },
  programs: ['tofu'],
};
const BICEP = { title: 'Bicep and .NET', packages: { bicep: '0.29.47', dotnet: '10.0.100' }, programs: ['bicep'] };
const REQUIREMENTS = fileURLToPath(new URL('requirements.txt', import.meta.url));

const search = newSearch();

await main(async () => {
  const [az, tofu, bicep] = await Promise.all([installAz(), prefixOf(TOFU), prefixOf(BICEP)]);
  for (const [name, prefix] of Object.entries({ AZ: az, TOFU: tofu, BICEP: bicep })) {
    console.log(`export CLIENTS_${name}='${prefix.replaceAll("'", "'\\''")}'`);
  }
});

async function prefixOf(toolset) {
  const installation = await provide(toolset, search);
  if ('bin' in installation) return dirname(installation.bin);
  throw new Error(`${toolset.title} come from conda-forge, by micromamba, mamba or conda: ${installation.obstacle}`);
}

async function installAz() {
  const bin = join(await prefixOf(PYTHON), 'bin');
  const pins = createHash('sha256').update(bin).update(readFileSync(REQUIREMENTS)).digest('hex');
  const entry = join(cacheFolder(search.env), `azure-cli-${pins.slice(0, 12)}`);
  const isWhole = () => ['az', 'python'].every((name) => existsSync(join(entry, 'bin', name)));
  if (isWhole()) return entry;

  search.progress('Installing the Azure CLI from PyPI (first run only)');
  await publish(entry, isWhole, async (folder) => {
    const uv = (...args) => run(join(bin, 'uv'), [...args, '--no-cache'], search);
    await uv('venv', '--python', join(bin, 'python'), folder);
    await uv('pip', 'install', '--python', folder, '--no-deps', '--requirements', REQUIREMENTS);
  });
  return entry;
}
