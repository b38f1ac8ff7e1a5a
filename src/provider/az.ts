import { execFile, type ExecFileException } from 'node:child_process';
import { promisify } from 'node:util';
import { textIn } from '../json/access.js';
import { member, tryParseJson } from '../json/value.js';

/** Whom `az login` signed in, and where. */
export interface AzAccount {
  readonly subscriptionId: string;
  readonly tenantId: string | undefined;
  /** A person's name, or an application's client ID. */
  readonly user: string;
  readonly cloud: string;
}

const TIMEOUT_MS = 30_000;
const OTHER_WAYS = 'or set AZURE_TENANT_ID, AZURE_CLIENT_ID and AZURE_CLIENT_SECRET; --auth lists the other ways';

/** Asks the Azure CLI about a subscription, or about its default one. It answers from its own files. */
export async function azAccount(
  subscriptionId: string | undefined,
  env: NodeJS.ProcessEnv,
  timeout = TIMEOUT_MS,
): Promise<AzAccount> {
  const args = ['account', 'show', '--output', 'json', ...(subscriptionId ? ['--subscription', subscriptionId] : [])];
  const { stdout } = await promisify(execFile)('az', args, { env, timeout, killSignal: 'SIGKILL' }).catch(
    ({ code, killed, stderr, message }: ExecFileException) => {
      if (killed)
        throw new Error(
          `the Azure CLI gave no answer in ${timeout / 1000} s; run az account show to see why, ${OTHER_WAYS}`,
        );
      if (code === 'ENOENT')
        throw new Error(`found no credentials for Azure; install the Azure CLI and run az login, ${OTHER_WAYS}`);
      const reason = (stderr?.trim() || message).replace(/^ERROR: /, '').split(/\r?\n/)[0];
      throw new Error(`the Azure CLI has no account to use (${reason}); run az login, ${OTHER_WAYS}`);
    },
  );
  const account = tryParseJson(stdout);
  const [id, cloud] = [member(account, 'id'), member(account, 'environmentName')];
  const user = member(member(account, 'user'), 'name');
  if (typeof id === 'string' && typeof cloud === 'string' && typeof user === 'string')
    return { subscriptionId: id, tenantId: textIn(account, 'tenantId') || undefined, user, cloud };
  throw new Error('az account show printed no account; run it to see why, then az login');
}
