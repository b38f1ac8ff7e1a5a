import { getAt } from '../../../json/access.js';
import type { Path } from '../../../json/path.js';
import type { JsonObject } from '../../../json/value.js';
import { messageOf } from '../../../kube/errors.js';
import { readAccounts } from '../../../provider/account.js';
import type { ProviderConfig } from '../../../runtime/configs/config.js';
import { fromMessage, type Finding } from '../finding.js';

const CREDENTIALS = ['spec', 'credentials'];
const LOCATED_BY: Readonly<Record<string, string>> = { Secret: 'secretRef', Environment: 'env', Filesystem: 'fs' };

/** The real credentials may hold any of these, so none is missed from the spec. */
const FULL_CREDENTIALS = JSON.stringify({
  clientId: 'id',
  clientSecret: 'secret',
  tenantId: 'id',
  subscriptionId: 'id',
});

/** The fields of a spec that the provider can refuse, each with a value that it takes from any source. */
const SOUND_FIELDS: JsonObject = {
  environment: undefined,
  msiEndpoint: undefined,
  handOverTo: undefined,
  tenantID: 'id',
  clientID: 'id',
  subscriptionID: 'id',
};

/** Opens a config that fits its schema as the provider would, without reading any credentials. */
export async function checkConfig(object: JsonObject): Promise<Finding[]> {
  const config = object as unknown as ProviderConfig;
  const { source, secretRef } = config.spec.credentials;
  const findings: Finding[] = [];

  const locator = LOCATED_BY[source];
  if (locator && getAt(object, [...CREDENTIALS, locator]) === undefined) {
    findings.push({ path: [...CREDENTIALS, locator], cause: `the source ${source} needs this field`, next: 'add it' });
  } else if (source === 'Secret' && config.kind === 'ClusterProviderConfig' && !secretRef?.namespace) {
    const cause = 'a ClusterProviderConfig has no namespace of its own';
    findings.push({ path: [...CREDENTIALS, 'secretRef', 'namespace'], cause, next: "add the Secret's" });
  }
  return [...findings, ...(await checkAccount(config))];
}

/** The provider stops at the first fault and names no path, so each field is tried with all the others sound. */
async function checkAccount(config: ProviderConfig): Promise<Finding[]> {
  const given = config.spec as unknown as JsonObject;
  const unsound = await tryOpening(config, SOUND_FIELDS, [...CREDENTIALS, 'source']);
  if (unsound.length > 0) return unsound;
  const trials = Object.keys(SOUND_FIELDS).map((field) =>
    tryOpening(config, { ...SOUND_FIELDS, [field]: given[field] }, ['spec', field]),
  );
  return (await Promise.all(trials)).flat();
}

async function tryOpening(given: ProviderConfig, fields: JsonObject, blamed: Path): Promise<Finding[]> {
  const config = { ...given, spec: { ...given.spec, ...fields } };
  try {
    // Whether a namespaced config is trusted is the operator's choice, which no file shows.
    await readAccounts({ config, trusted: true, readCredentials: async () => FULL_CREDENTIALS }, {});
    return [];
  } catch (error) {
    return [fromMessage(blamed, messageOf(error))];
  }
}
