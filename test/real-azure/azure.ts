import { ResourceManagementClient, type GenericResource } from '@azure/arm-resources';
import { ClientSecretCredential } from '@azure/identity';
import type { Account } from './account.ts';
import type { Member } from './estate.ts';

/** The SDK sets no limit of its own. ARM gives a service 60 s to answer. */
const CALL_LIMIT_MS = 120_000;

/** Azure as Microsoft's SDK sees it, which owes nothing to the provider. A write resolves once it is accepted. */
export class Azure {
  readonly #client: ResourceManagementClient;

  constructor({ tenantId, clientId, clientSecret, subscriptionId, endpoints }: Account) {
    const trust = endpoints?.caBundle === undefined ? {} : { tlsOptions: { ca: endpoints.caBundle } };
    const credential = new ClientSecretCredential(tenantId, clientId, clientSecret, {
      ...trust,
      ...(endpoints && { authorityHost: endpoints.authority, disableInstanceDiscovery: true }),
    });
    const audience = endpoints?.audience ?? endpoints?.resourceManager.replace(/\/$/, '');
    this.#client = new ResourceManagementClient(credential, subscriptionId, {
      ...trust,
      ...(endpoints && { endpoint: endpoints.resourceManager, credentials: { scopes: [`${audience}/.default`] } }),
    });
  }

  async isRegistered(namespace: string): Promise<boolean> {
    return (await this.#client.providers.get(namespace, limited())).registrationState === 'Registered';
  }

  async get(member: Member): Promise<GenericResource | undefined> {
    try {
      return await this.#client.resources.getById(pathOf(member), member.readVersion, limited());
    } catch (error) {
      const { statusCode, code } = error as { statusCode?: number; code?: string };
      if (statusCode === 404 && code !== 'SubscriptionNotFound') return undefined;
      throw error;
    }
  }

  async put(member: Member, body: GenericResource): Promise<void> {
    await this.#client.resources.createOrUpdateById(pathOf(member), member.readVersion, body, limited()).submitted();
  }

  async deleteGroup({ name }: Member): Promise<void> {
    await this.#client.resourceGroups.delete(name, limited()).submitted();
  }
}

/** The SDK adds a leading slash of its own. */
function pathOf({ id }: Member): string {
  return id.slice(1);
}

function limited(): { abortSignal: AbortSignal } {
  return { abortSignal: AbortSignal.timeout(CALL_LIMIT_MS) };
}
