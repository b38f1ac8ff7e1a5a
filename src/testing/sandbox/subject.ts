import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { promisify } from 'node:util';
import type { Catalog } from '../../azure/catalog/catalog.js';
import { getAt } from '../../json/access.js';
import { parsePath } from '../../json/path.js';
import { isList, isObject, member, tryParseJson, type Json, type JsonObject } from '../../json/value.js';
import { crdNameOf, type ResourceType } from '../../kube/objects.js';
import { API_VERSION, BASE_KINDS, typeOf } from '../../provider/api.js';
import { baseCrds, kindCrd } from '../../provider/crds.js';
import { selectKinds } from '../../provider/kinds/select.js';
import { configTypes } from '../../runtime/configs/config.js';
import { selectByCrdName } from '../../runtime/crds/names.js';
import { commonKinds } from './common-kinds.js';
import { withoutAzure } from './environment.js';
import { COMMAND } from './provider-process.js';

/** The provider that a sandbox serves. */
export interface Subject {
  /** Node's arguments. */
  readonly command: readonly string[];
  /** Those to install. */
  readonly crds: readonly JsonObject[];
  /** All that it has, installed or not. */
  readonly types: readonly ResourceType[];
  /** The `apiVersion` of its configs, if they are Azure's. */
  readonly azureConfigs: string | undefined;
}

type Globs = readonly string[] | undefined;

const CRDS_LIMIT_MS = 120_000;
const SPEC_FIELDS = 'spec.versions[0].schema.openAPIV3Schema.properties.spec.properties';

export function armatureSubject(catalog: Catalog, globs: Globs): Subject {
  const kinds = globs ? selectKinds(catalog.kinds, globs) : commonKinds(catalog);
  return {
    command: [COMMAND, 'run'],
    crds: [...baseCrds(), ...kinds.map((kind) => kindCrd(kind, catalog))],
    types: [...Object.values(configTypes(API_VERSION)), ...BASE_KINDS, ...catalog.kinds.map(typeOf)],
    azureConfigs: API_VERSION,
  };
}

/** An author's program, which is known only by the CRDs that it prints. */
export async function programSubject(program: string, globs: Globs, signal: AbortSignal | undefined): Promise<Subject> {
  const all = await crdsOf(program, signal);
  const isConfig = (crd: JsonObject): boolean => /^(Cluster)?ProviderConfig(Usage)?$/.test(typeIn(crd).kind);
  const [configs, managed] = [all.filter(isConfig), all.filter((crd) => !isConfig(crd))];
  const azureConfig = configs.find((crd) => at(crd, `${SPEC_FIELDS}.endpoints.properties.resourceManager`));
  return {
    command: [resolve(program)],
    crds: [...configs, ...selectByCrdName(managed, (crd) => crdNameOf(typeIn(crd)), globs ?? ['*'])],
    types: all.map(typeIn),
    azureConfigs: azureConfig && typeIn(azureConfig).apiVersion,
  };
}

async function crdsOf(program: string, signal: AbortSignal | undefined): Promise<readonly JsonObject[]> {
  if (!existsSync(program)) throw new Error(`there is no ${program}: give the path of the provider's program`);
  // A program that ignored its arguments would otherwise start work on the user's cluster.
  const env = { ...withoutAzure(process.env), KUBECONFIG: undefined, KUBERNETES_SERVICE_HOST: undefined };
  const options = { env, signal, timeout: CRDS_LIMIT_MS, maxBuffer: Infinity };
  const { stdout } = await promisify(execFile)(
    process.execPath,
    [resolve(program), 'crds', '-o', 'json'],
    options,
  ).catch((cause: Error & { stderr?: string }) => {
    throw new Error(`${program} cannot print its CRDs:\n${cause.stderr?.trim() || cause.message}`, { cause });
  });
  const items = member(tryParseJson(stdout), 'items');
  if (isList(items) && items.length > 0 && items.every(isObject)) return items;
  throw new Error(`run with "crds -o json", ${program} must print its CRDs and no more; end it with .run()`);
}

function typeIn(crd: JsonObject): ResourceType {
  const text = (path: string): string => at(crd, `spec.${path}`) as string;
  const apiVersion = `${text('group')}/${text('versions[0].name')}`;
  return { apiVersion, kind: text('names.kind'), plural: text('names.plural') };
}

function at(crd: JsonObject, path: string): Json | undefined {
  return getAt(crd, parsePath(path));
}
