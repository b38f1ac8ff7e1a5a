import { readFile } from 'node:fs/promises';
import { CLOUDS } from '../../dist/azure/http/identity/clouds.js';
import { decodeText } from '../../dist/json/decode.js';
import { member, tryParseJson } from '../../dist/json/value.js';

/** Who the run signs in as, and where. */
export interface Account {
  readonly tenantId: string;
  readonly clientId: string;
  readonly clientSecret: string;
  readonly subscriptionId: string;
  /** As in a provider config. Without them, the cloud is the public one. */
  readonly endpoints?: {
    readonly resourceManager: string;
    readonly authority: string;
    readonly audience?: string;
    readonly caBundle?: string;
  };
}

const FIELDS = ['tenantId', 'clientId', 'clientSecret', 'subscriptionId'];

/** Reads what `az ad sp create-for-rbac --json-auth` prints. No error quotes the file. */
export async function readAccount(file: string): Promise<Account> {
  const bytes = await readFile(file).catch(({ code }: NodeJS.ErrnoException) => {
    // Not the name either, which may be the credentials themselves.
    throw new Error(`cannot read the file that ARMATURE_AZURE_CREDENTIALS names (${code}); give the path of a file`);
  });
  const json = tryParseJson(decodeText(bytes));
  const missing = FIELDS.filter((field) => typeof member(json, field) !== 'string' || member(json, field) === '');
  if (missing.length > 0) {
    throw new Error(`${file} lacks ${missing.join(', ')}; make it with az ad sp create-for-rbac --json-auth`);
  }

  const endpoints = member(json, 'endpoints');
  const isHttps = (field: string): boolean => {
    const url = member(endpoints, field);
    return typeof url === 'string' && URL.parse(url)?.protocol === 'https:';
  };
  if (endpoints !== undefined && !(isHttps('resourceManager') && isHttps('authority'))) {
    throw new Error(`endpoints in ${file} needs resourceManager and authority, both https:// URLs`);
  }
  const home = member(json, 'resourceManagerEndpointUrl');
  if (!endpoints && typeof home === 'string' && URL.parse(home)?.origin !== CLOUDS.public.resourceManager) {
    throw new Error(`${file} is not for the public cloud; add endpoints to it, as in a provider config`);
  }
  const fields = Object.fromEntries(FIELDS.map((field) => [field, member(json, field)]));
  return { ...fields, endpoints } as unknown as Account;
}
