import type { Call, Reply } from '../http.js';

/** The domains in the host names that resources report. */
const SUFFIXES = {
  acrLoginServer: 'azurecr.io',
  keyVaultDns: 'vault.azure.net',
  mhsmDns: 'managedhsm.azure.net',
  mysqlServerEndpoint: 'mysql.database.azure.com',
  postgresqlServerEndpoint: 'postgres.database.azure.com',
  sqlServerHostname: 'database.windows.net',
  storage: 'core.windows.net',
};

/** How a cloud describes itself to a client that knows only ARM's address. It takes no token. */
export function serveMetadata({ method, path, origin }: Call): Reply | undefined {
  if (method !== 'GET' || path !== '/metadata/endpoints') return undefined;
  const body = {
    name: 'Emulator',
    resourceManager: `${origin}/`,
    // azurerm takes any other provider or tenant for Azure Stack, which it refuses.
    authentication: { loginEndpoint: origin, audiences: [`${origin}/`], identityProvider: 'AAD', tenant: 'common' },
    microsoftGraphResourceId: `${origin}/`,
    suffixes: SUFFIXES,
  };
  return { status: 200, body };
}
