import {
  AzureCliCredential,
  ClientCertificateCredential,
  ClientSecretCredential,
  ManagedIdentityCredential,
  WorkloadIdentityCredential,
  type TokenCredential,
} from '@azure/identity';
import { redact } from '../json/text.js';
import { CLOUDS, type Cloud } from './clouds.js';

interface Application {
  readonly tenantId: string;
  readonly clientId: string;
}

/** Who signs in, and with what proof. */
export type Identity =
  | (Application & { readonly method: 'secret'; readonly clientSecret: string })
  | (Application & { readonly method: 'certificate'; readonly pem: string; readonly password?: string | undefined })
  | (Application & { readonly method: 'workload'; readonly tokenFilePath: string })
  | { readonly method: 'managed'; readonly clientId?: string | undefined }
  | { readonly method: 'cli'; readonly subscription: string };

const CLI_TIMEOUT_MS = 30_000;

/** Makes exactly the credential that was asked for. There is no chain of fallbacks to borrow an identity from. */
export function createCredential(identity: Identity, cloud: Cloud): TokenCredential {
  const credential = credentialOf(identity, cloud);
  const secrets = identity.method === 'secret' ? [identity.clientSecret] : [];
  // A token service, or a proxy before it, may quote the request. An assertion is not at hand, but is always a JWT.
  const conceal = ({ message }: Error): Promise<never> =>
    Promise.reject(new Error(redact(message, secrets).replace(/\beyJ[\w.-]+/g, '<secret>')));
  return { getToken: (scopes, options) => credential.getToken(scopes, options).catch(conceal) };
}

function credentialOf(identity: Identity, cloud: Cloud): TokenCredential {
  const options = {
    authorityHost: cloud.authority,
    // Discovery asks the public cloud to vouch for the authority, which only makes sense inside the public cloud.
    disableInstanceDiscovery: cloud.authority !== CLOUDS.public.authority,
    // The work queue retries. A retry in here would sleep while holding a worker.
    retryOptions: { maxRetries: 0 },
    ...(cloud.ca !== undefined && { tlsOptions: { ca: cloud.ca } }),
  };
  switch (identity.method) {
    case 'secret':
      return new ClientSecretCredential(identity.tenantId, identity.clientId, identity.clientSecret, options);
    case 'certificate': {
      const certificate = { certificate: identity.pem, certificatePassword: identity.password };
      return new ClientCertificateCredential(identity.tenantId, identity.clientId, certificate, options);
    }
    case 'workload': {
      const { tenantId, clientId, tokenFilePath } = identity;
      return new WorkloadIdentityCredential({ ...options, tenantId, clientId, tokenFilePath });
    }
    case 'managed':
      return new ManagedIdentityCredential({ clientId: identity.clientId });
    case 'cli':
      return new AzureCliCredential({ subscription: identity.subscription, processTimeoutInMs: CLI_TIMEOUT_MS });
  }
}
