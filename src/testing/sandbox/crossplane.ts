/** The sandbox with Crossplane itself, which installs and runs the packages. */
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { delimiter, dirname, join, resolve } from 'node:path';
import { CATALOG } from '../../azure/catalog/catalog.js';
import { member } from '../../json/value.js';
import { ARMATURE } from '../../build/packaging/npm-package.js';
import { META_FILE } from '../../build/packaging/sources.js';
import { startControlPlane, type ControlPlane } from '../control-plane/index.js';
import { waitFor } from '../control-plane/wait.js';
import { startParts } from '../control-plane/parts.js';
import { createWorkspace } from '../control-plane/workspace.js';
import { startCrossplane } from '../crossplane/index.js';
import { writeNodeBase } from '../crossplane/local-image.js';
import { ARCHITECTURE } from '../crossplane/registry.js';
import { startEmulator } from '../emulator/index.js';
import { CROSSPLANE_VERSION, findCrossplane } from '../programs/crossplane.js';
import { findKubernetes, run } from '../programs/index.js';
import { defaultConfig, type SandboxOptions } from './index.js';
import { COMMAND } from './provider-process.js';
import type { Shell } from './shell.js';
import { armatureSubject, programSubject } from './subject.js';

export interface CrossplaneSandboxOptions extends SandboxOptions {
  /** More flags for building Armature's provider. It must be told of any other `catalog` here. */
  readonly packageArgs?: readonly string[];
  /** The ports of this machine's loopback that pods may reach, besides the sandbox's own. */
  readonly ports?: readonly number[] | undefined;
}

type Type = 'provider' | 'function' | 'configuration';

const PACKAGES = 'pkg.crossplane.io';
const PROVIDER_LABELS = { app: 'provider' };
const FEDERATED_TOKEN = 'a token of the sandbox';

export async function startCrossplaneSandbox(
  options: CrossplaneSandboxOptions,
): Promise<Shell & { readonly stop: () => Promise<void> }> {
  const {
    program,
    kinds,
    progress,
    signal,
    catalog = CATALOG,
    packageArgs = [],
    providerArgs = [],
    ports = [],
  } = options;
  const project = program === undefined ? undefined : projectOf(program);
  const subject =
    program === undefined ? armatureSubject(catalog, kinds) : await programSubject(program, kinds, signal);
  const crds = subject.crds.map(({ metadata }) => member(metadata, 'name') as string);
  const search = { env: process.env, progress, signal };
  const programs = await findCrossplane(search);
  if ((await findKubernetes(search)).via === 'kind') {
    throw new Error('--crossplane does not work on kind: install micromamba, and leave ARMATURE_USE_KIND unset');
  }

  return startParts(async (defer) => {
    const cluster = await startControlPlane({ progress, signal });
    defer(cluster.stop);
    const { folder, remove } = await createWorkspace('sandbox');
    defer(remove);
    const azure = await startEmulator(options.emulator);
    defer(() => azure.close());
    azure.addPrincipal({ ...azure.credentials, federatedToken: FEDERATED_TOKEN });

    progress?.(`Starting Crossplane ${CROSSPLANE_VERSION}`);
    const crossplane = await startCrossplane(cluster, {
      programs,
      ports: [Number(new URL(azure.url).port), ...ports],
      federatedToken: FEDERATED_TOKEN,
      activate: project !== undefined && kinds ? kinds : ['*'],
      signal,
    });
    defer(crossplane.stop);

    const base = await writeNodeBase(folder);
    const env = { ...process.env, PATH: [dirname(programs.skopeo), process.env.PATH].join(delimiter) };
    async function install(type: Type, args: readonly string[], spec: object = {}): Promise<void> {
      progress?.(`Installing the ${type} package`);
      const name = project === undefined ? `${type}-armature` : type;
      const reference = `${crossplane.registry}/${name}:v0.0.0`;
      const image = type === 'configuration' ? [] : [`--base=${base}`, `--arch=${ARCHITECTURE}`];
      const destinations = [`--out=${join(folder, `${type}.xpkg`)}`, `--push=${reference}`];
      const command = [COMMAND, 'package', `--type=${type}`, ...destinations, ...image, ...args];
      await run(process.execPath, command, { env, signal });
      const kind = type.replace(/^./, (first) => first.toUpperCase());
      await cluster.apply({
        apiVersion: `${PACKAGES}/v1`,
        kind,
        metadata: { name },
        spec: { package: reference, ...spec },
      });
    }

    const managed = crds.filter((name) => !name.includes('providerconfig'));
    const contents = [ARMATURE.root, ...packageArgs, '--kinds', ...managed];
    await cluster.apply(runtimeConfig(providerArgs));
    await install('provider', project === undefined ? contents : [project], { runtimeConfigRef: { name: 'sandbox' } });
    if (project === undefined) {
      await install('function', []);
      await install('configuration', []);
    }

    progress?.('Waiting for Crossplane to report them healthy');
    await untilTrue(cluster, 'Healthy', ['pkg'], signal);
    await untilTrue(cluster, 'Established', ['crds', ...crds], signal);
    await untilTrue(cluster, 'Established', ['xrds'], signal);
    if (subject.azureConfigs) await cluster.apply(...defaultConfig(azure, subject.azureConfigs));

    // A provider is healthy once it runs, which can be before the RBAC manager has given it its rights.
    const logPath = (): string => crossplane.logsOf(PROVIDER_LABELS)[0] ?? '';
    async function isAtWork(): Promise<void> {
      const log = await readFile(logPath(), 'utf8');
      if (!log.includes('Started controller')) throw new Error(`its log ends:\n${log.slice(-2000)}`);
    }
    await waitFor(isAtWork, { goal: 'the provider to start work', signal });

    const variables = {
      ARMATURE_REGISTRY: crossplane.registry,
      ARMATURE_NODE_BASE: base,
      ARMATURE_LOGS: crossplane.logs,
    };
    return { cluster, azure, folder, provider: { logPath: logPath() }, programs: [programs.skopeo], variables };
  });
}

/** The folder above a provider's program that `armature package` takes. */
function projectOf(program: string): string {
  for (let folder = resolve(program); folder !== dirname(folder); folder = dirname(folder)) {
    if (existsSync(join(dirname(folder), META_FILE))) return dirname(folder);
  }
  throw new Error(`Crossplane installs packages, and no folder above ${program} has ${META_FILE}: add one`);
}

function runtimeConfig(args: readonly string[]): object {
  const template = { metadata: { labels: PROVIDER_LABELS }, spec: { containers: [{ name: 'package-runtime', args }] } };
  return {
    apiVersion: `${PACKAGES}/v1beta1`,
    kind: 'DeploymentRuntimeConfig',
    metadata: { name: 'sandbox' },
    spec: { deploymentTemplate: { spec: { selector: {}, template } } },
  };
}

interface Listed {
  readonly metadata: { readonly name: string };
  readonly status?: { readonly conditions?: readonly { type: string; status: string; message?: string }[] };
}

/** Unlike `kubectl wait`, it waits for an object to appear too, and says why it gave up. */
function untilTrue(cluster: ControlPlane, type: string, what: readonly string[], signal?: AbortSignal): Promise<void> {
  async function check(): Promise<void> {
    const { items } = JSON.parse(await cluster.kubectl(['get', ...what, '--output=json'])) as { items: Listed[] };
    for (const { metadata, status } of items) {
      const condition = status?.conditions?.find((each) => each.type === type);
      if (condition?.status !== 'True') throw new Error(`${metadata.name}: ${condition?.message ?? 'no word yet'}`);
    }
  }
  return waitFor(check, { goal: `the ${what[0]} to be ${type}`, intervalMs: 1000, signal });
}
