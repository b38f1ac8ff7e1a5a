import { cloudNamed, type Cloud } from '../azure/http/identity/clouds.js';
import type { Identity } from '../azure/http/identity/credentials.js';
import type { Credentials, OpenedConfig } from '../runtime/configs/config.js';
import { forClusterConfigsOnly } from '../runtime/configs/credentials.js';
import { parseServicePrincipals, type ServicePrincipal } from './service-principal.js';

interface AzureConfigSpec {
  readonly credentials: Credentials;
  readonly subscriptionID?: string;
  readonly tenantID?: string;
  readonly auxiliaryTenantIDs?: readonly string[];
  readonly clientID?: string;
  readonly ownerId?: string;
  readonly handOverTo?: string;
  readonly environment?: string;
  readonly oidcTokenFilePath?: string;
  readonly msiEndpoint?: string;
  readonly endpoints?: {
    readonly resourceManager: string;
    readonly authority: string;
    readonly audience?: string;
    readonly caBundle?: string;
  };
}

/** Who signs in where. A certificate's `pem` is still as the user gave it. */
export interface Account {
  readonly identity: Identity;
  readonly cloud: Cloud;
  readonly subscriptionId: string;
  /** A managed identity signs in without one. */
  readonly tenantId?: string | undefined;
  readonly ownerId?: string | undefined;
  readonly handOverTo?: string | undefined;
  readonly auxiliaryTenants?: readonly string[] | undefined;
}

const AZURE_TOKEN_FILE = '/var/run/secrets/azure/tokens/azure-identity-token';
const UPBOUND_TOKEN_FILE = '/var/run/secrets/upbound.io/provider/token';

/** The accounts that a config stands for: one, or several to be used in turn. */
export async function readAccounts(connection: OpenedConfig, env: NodeJS.ProcessEnv): Promise<Account[]> {
  const spec: AzureConfigSpec = connection.config.spec;
  const { source } = spec.credentials;
  if (!connection.trusted && spec.endpoints) throw forClusterConfigsOnly('spec.endpoints');
  const { ownerId, handOverTo } = spec;
  if (handOverTo !== undefined && handOverTo === ownerId) {
    throw new Error("handOverTo is this config's own ownerId; give the other control plane another, and name that");
  }
  const shared = { cloud: cloudOf(spec), ownerId, handOverTo, auxiliaryTenants: spec.auxiliaryTenantIDs };

  if (source === 'None')
    throw new Error('Azure cannot be reached without credentials; choose another source than None');
  if (source === 'Secret' || source === 'Filesystem' || source === 'Environment') {
    return parseServicePrincipals(await connection.readCredentials()).map((principal) => ({
      ...shared,
      identity: principalIdentity(spec, principal),
      tenantId: (spec.tenantID || principal.tenantId)?.trim(),
      subscriptionId: required(spec.subscriptionID || principal.subscriptionId, 'subscriptionID', 'subscriptionId'),
    }));
  }
  if (!connection.trusted) throw forClusterConfigsOnly(`the credentials source ${source}`);
  const identity = podIdentity(spec, env);
  const subscriptionId = required(spec.subscriptionID, 'subscriptionID');
  return [{ ...shared, identity, subscriptionId, tenantId: spec.tenantID?.trim() }];
}

function cloudOf({ endpoints, environment }: AzureConfigSpec): Cloud {
  if (!endpoints) return cloudNamed(environment || 'public');
  const { resourceManager, authority, audience = resourceManager.replace(/\/$/, ''), caBundle: ca } = endpoints;
  return { resourceManager, authority, audience, ca };
}

function principalIdentity(spec: AzureConfigSpec, principal: ServicePrincipal): Identity {
  const { clientSecret, clientCertificate: pem, clientCertificatePassword: password } = principal;
  const tenantId = required(spec.tenantID || principal.tenantId, 'tenantID', 'tenantId');
  const clientId = required(spec.clientID || principal.clientId, 'clientID', 'clientId');
  if (pem) return { method: 'certificate', tenantId, clientId, pem, password };
  if (clientSecret) return { method: 'secret', tenantId, clientId, clientSecret };
  throw new Error('the credentials have neither clientSecret nor clientCertificate; add one of them');
}

function podIdentity(spec: AzureConfigSpec, env: NodeJS.ProcessEnv): Identity {
  const { source } = spec.credentials;
  if (source.endsWith('ManagedIdentity')) return managedIdentity(spec, env);
  const ownFile = spec.oidcTokenFilePath || env.AZURE_FEDERATED_TOKEN_FILE || AZURE_TOKEN_FILE;
  return {
    method: 'workload',
    tenantId: required(spec.tenantID, 'tenantID'),
    clientId: required(spec.clientID, 'clientID'),
    tokenFilePath: source === 'Upbound' ? UPBOUND_TOKEN_FILE : ownFile,
  };
}

/** Without a client ID, the environment chooses who signs in. It must not choose anyone but whom the config names. */
function managedIdentity({ credentials, clientID, msiEndpoint }: AzureConfigSpec, env: NodeJS.ProcessEnv): Identity {
  if (msiEndpoint) {
    throw new Error(
      "msiEndpoint is not supported; remove it, and set AZURE_POD_IDENTITY_AUTHORITY_HOST on the provider's pod",
    );
  }
  if (clientID?.trim() || credentials.source === 'UserAssignedManagedIdentity') {
    return { method: 'managed', clientId: required(clientID, 'clientID') };
  }
  // With these three set, Azure's library never asks for the node's identity.
  if (env.AZURE_CLIENT_ID && env.AZURE_TENANT_ID && env.AZURE_FEDERATED_TOKEN_FILE) {
    throw new Error(
      "the provider's pod has a workload identity, which would sign in in place of the system-assigned one; choose " +
        'the source OIDCTokenFile to use it, or take the label azure.workload.identity/use off the pod',
    );
  }
  return { method: 'managed' };
}

function required(value: string | undefined, field: string, credentialsKey?: string): string {
  if (value?.trim()) return value.trim();
  throw new Error(
    `no ${field} is given; set spec.${field} in the provider config${credentialsKey ? `, or ${credentialsKey} in its credentials` : ''}`,
  );
}
