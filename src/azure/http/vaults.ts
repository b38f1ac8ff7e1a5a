import type { TokenCredential } from '@azure/identity';
import { ArmError } from './errors/errors.js';
import { ArmHttp, type HttpOptions } from './http.js';
import { CLOUDS, type Cloud } from './identity/clouds.js';
import { Tokens } from './identity/tokens.js';
import type { Transport } from './transport.js';

/** Connects to the vault that a URL of ARM's names, with a token that only vaults take. */
export type Vaults = (url: string) => ArmHttp;

/** Key Vault's own API, for what ARM cannot do to a secret: delete, recover and purge it. */
export function vaultsOf(
  cloud: Cloud,
  credential: () => TokenCredential,
  transport: Transport,
  options?: HttpOptions,
): Vaults {
  const { vaultDomain, resourceManager } = cloud;
  const tokens = new Tokens(credential, `https://${vaultDomain ?? CLOUDS.public.vaultDomain}`);
  return (url) => {
    const { origin = '', protocol, host = '' } = URL.parse(url) ?? {};
    const isVault = vaultDomain
      ? protocol === 'https:' && host.endsWith(`.${vaultDomain}`)
      : origin === new URL(resourceManager).origin;
    if (isVault) return new ArmHttp(origin, tokens, transport, options);
    const message = `${JSON.stringify(origin)} is not known as a vault of this cloud, and tokens are sent nowhere else`;
    throw new ArmError(message, { class: 'terminal', refused: true });
  };
}
