import { afterAll, beforeAll, expect } from '@jest/globals';
import { ArmClient } from '../../../src/azure/http/client.js';
import { CATALOG } from '../../../src/azure/catalog/catalog.js';
import { formatReport } from '../../../src/tools/import/report.js';
import { chooseKinds } from '../../../src/provider/kinds/select.js';
import { startEmulator, type Emulator } from '../../../src/testing/emulator/index.js';
import { validate } from '../../../src/manifests/validate/validate.js';
import { survey } from '../../../src/tools/import/read/survey.js';
import { toManifests } from '../../../src/tools/import/write/manifests.js';

export const location = 'westeurope';

// oxlint-disable-next-line typescript/no-explicit-any -- tests reach deep into manifests
export type Manifest = Record<string, any>;

/** An emulator, on which each test makes a group of its own and imports from it. */
export function useEstate() {
  const estate = { group, importing } as { azure: Emulator; group: typeof group; importing: typeof importing };
  let arm: ArmClient;
  beforeAll(async () => {
    const azure = (estate.azure = await startEmulator({ throttle: false, pageSize: 3 }));
    const cloud = { resourceManager: azure.url, authority: azure.url, audience: azure.url, ca: azure.ca };
    arm = ArmClient.connect({ method: 'secret', ...azure.credentials }, cloud);
  });
  afterAll(() => estate.azure.close());

  function group(name: string, body: object = {}) {
    const id = `/subscriptions/${estate.azure.credentials.subscriptionId}/resourceGroups/${name}`;
    estate.azure.put(id, { location, ...body });
    const idOf = (path: string) => (path.startsWith('/') ? path : `${id}/providers/Microsoft.${path}`);
    const adding =
      (verb: 'put' | 'load') =>
      (path: string, content: object = { location }, apiVersion?: string) => {
        estate.azure[verb](idOf(path), content, apiVersion);
        return idOf(path);
      };
    return { id, idOf, put: adding('put'), load: adding('load') };
  }

  /** Whatever a test imports must pass `validate`. */
  async function importing(roots: string | string[], { kinds, manage }: { kinds?: string[]; manage?: boolean } = {}) {
    const source = { arm, subscriptionId: () => estate.azure.credentials.subscriptionId };
    const findings = await survey([roots].flat(), source, CATALOG);
    const manifests = toManifests(findings.found, { catalog: CATALOG, kinds: chooseKinds(CATALOG, kinds), manage });
    const objects = JSON.parse(JSON.stringify(manifests.objects)) as Manifest[];
    const file = { manifests: objects.map((object) => ({ object, file: '', locate: () => ({}) })), problems: [] };
    if (objects.length > 0) expect((await validate([file as never], CATALOG)).problems).toEqual([]);
    const names = objects.map(({ kind, metadata }) => `${kind} ${metadata.name}`);
    return {
      objects,
      names,
      report: formatReport(findings, manifests),
      spec: (name: string): Manifest => objects[names.indexOf(name)]?.spec,
    };
  }
  return estate;
}
