import { getAt } from '../json/access.js';
import type { JsonObject } from '../json/value.js';
import { messageOf } from '../kube/errors.js';
import { readAccounts } from '../provider/account.js';
import type { ProviderConfig } from '../runtime/configs/config.js';
import { fromMessage, type Finding } from './finding.js';

const CREDENTIALS = ['spec', 'credentials'];
const LOCATED_BY: Readonly<Record<string, string>> = { Secret: 'secretRef', Environment: 'env', Filesystem: 'fs' };

/** The real credentials may hold any of these, so none is missed from the spec. */
const FULL_CREDENTIALS = JSON.stringify({
  clientId: 'id',
  clientSecret: 'secret',
  tenantId: 'id',
  subscriptionId: 'id',
});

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
  try {
    // Whether a namespaced config is trusted is the operator's choice, which no file shows.
    await readAccounts({ config, trusted: true, readCredentials: async () => Buffer.from(FULL_CREDENTIALS) }, {});
  } catch (error) {
    const message = messageOf(error);
    const [, field] = /^(?:no )?(environment|msiEndpoint|\w+ID)\b/.exec(message) ?? [];
    findings.push(fromMessage(field ? ['spec', field] : [...CREDENTIALS, 'source'], message));
  }
  return findings;
}
