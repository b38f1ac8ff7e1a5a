import { childOf, type Address } from '../address.js';
import { behaviourOf } from '../behaviours/index.js';
import { DELETED_SECRETS, deletedSecret, VAULT, VAULT_PATH } from '../behaviours/key-vault.js';
import type { Cloud } from '../cloud.js';
import { authorize } from './permissions.js';
import { Refusal, refusal, type Call, type Reply } from '../http.js';
import { objectAt, sameText, textAt, valueAt, withValue, type Json } from '../json.js';
import type { Entry } from '../state/store.js';

const AUDIENCE = 'https://vault.azure.net';
const DAY_MS = 86_400_000;

/** One secret's name in one vault, and the rights that the caller has to it. */
interface Subject {
  readonly cloud: Cloud;
  readonly vault: Entry;
  readonly address: Address;
  readonly require: (action: string) => void;
}

/** A vault's own API, at its `vaultUri`, as far as reading and deleting secrets. Undefined for a call to ARM. */
export function serveVault(cloud: Cloud, call: Call): Reply | undefined {
  const [first, vaultName, collection = '', name = '', rest] = call.segments ?? [];
  if (first !== VAULT_PATH) return undefined;
  const { store } = cloud;
  const vault = store.ofType(VAULT).find(({ address }) => sameText(address.name, vaultName) && store.visible(address));
  if (!vault) throw refusal(404, 'VaultNotFound', `There is no vault '${vaultName}'.`);
  const clientId = authenticate(cloud, call);
  if (!call.query.get('api-version')) throw refusal(400, 'BadParameter', 'api-version must be specified.');
  requireOpenNetwork(vault.body);

  const address = childOf(vault.address, 'secrets', name);
  const subject = { cloud, vault, address, require: (action: string) => permit(cloud, clientId, address, action) };
  switch (name && `${call.method} ${collection.toLowerCase()}${call.method === 'POST' ? `/${rest}` : ''}`) {
    case 'GET secrets':
      return getSecret(subject, rest);
    case 'DELETE secrets':
      if (rest !== undefined) throw refusal(405, 'MethodNotAllowed', 'One version of a secret cannot be deleted.');
      return deleteSecret(subject);
    case 'GET deletedsecrets':
      subject.require('readMetadata');
      return { status: 200, body: describeDeleted(subject, requireDeleted(subject, 404)) };
    case 'POST deletedsecrets/recover':
      return recoverSecret(subject);
    case 'DELETE deletedsecrets':
      return purgeSecret(subject);
    default:
      throw refusal(404, 'NotFound', `The emulator does not serve ${call.method} '${call.path}'.`);
  }
}

function authenticate({ tenant }: Cloud, call: Call): string {
  const grant = tenant.grantOf(call);
  if (grant && grant.expiresAt > Date.now() && grant.scope.startsWith(`${AUDIENCE}/`)) return grant.clientId;
  const challenge = `Bearer authorization="${call.origin}/${tenant.id}", resource="${AUDIENCE}"`;
  const message = `The request needs a valid token for ${AUDIENCE}.`;
  throw new Refusal(401, { code: 'Unauthorized', message }, { 'www-authenticate': challenge });
}

/** Every caller counts as coming from the internet, from an address that no rule names. */
function requireOpenNetwork(vault: Json): void {
  if (sameText(textAt(vault, 'properties.publicNetworkAccess'), 'Disabled')) {
    throw withCause(403, 'Forbidden', 'ForbiddenByConnection', 'Public network access is disabled.');
  }
  if (sameText(textAt(vault, 'properties.networkAcls.defaultAction'), 'Deny')) {
    throw withCause(403, 'Forbidden', 'ForbiddenByFirewall', 'The client address is not authorized.');
  }
}

/** By the name of the data action, such as `Microsoft.KeyVault/vaults/secrets/purge/action`. */
function permit({ denials }: Cloud, clientId: string, address: Address, action: string): void {
  try {
    if (action === 'delete') authorize(denials, clientId, 'DELETE', { kind: 'resource', address });
    else authorize(denials, clientId, 'POST', { kind: 'collection', parent: address, segment: action });
  } catch (error) {
    throw error instanceof Refusal ? withCause(403, 'Forbidden', 'ForbiddenByRbac', error.message) : error;
  }
}

function getSecret(subject: Subject, version: string | undefined): Reply {
  subject.require('getSecret');
  const { body } = requireSecret(subject);
  const bundle = describe(subject, body);
  if (version !== undefined && !textAt(bundle, 'id')?.endsWith(`/${version}`)) throw notFound(subject);
  if (valueAt(bundle, 'attributes.enabled') === false) {
    throw withCause(403, 'Forbidden', 'SecretDisabled', 'A disabled secret cannot be read.');
  }
  return { status: 200, body: { value: textAt(body, 'properties.value'), ...bundle } };
}

function deleteSecret(subject: Subject): Reply {
  const { store, operations } = subject.cloud;
  subject.require('delete');
  const secret = requireSecret(subject);
  const deleted = { secret: secret.body, deletedAt: operations.now };
  store.remove(secret);
  keepDeleted(subject, deleted);
  return { status: 200, body: describeDeleted(subject, deleted) };
}

function recoverSecret(subject: Subject): Reply {
  const { cloud, address } = subject;
  subject.require('recover');
  const secret = objectAt(requireDeleted(subject, 409), 'secret');
  cloud.store.update(cloud.store.add(address, behaviourOf(address.type)), secret);
  keepDeleted(subject, undefined);
  return { status: 200, body: describe(subject, secret) };
}

function purgeSecret(subject: Subject): Reply {
  subject.require('purge');
  requireDeleted(subject, 409);
  if (isProtected(subject.vault)) throw refusal(403, 'Forbidden', 'The vault has purge protection.');
  keepDeleted(subject, undefined);
  return { status: 204 };
}

function requireSecret(subject: Subject): Entry {
  const secret = subject.cloud.store.visible(subject.address);
  if (!secret) throw notFound(subject);
  return secret;
}

/** A deletion is answered at once, but takes as long as an operation, and gives `meanwhile` until then. */
function requireDeleted(subject: Subject, meanwhile: 404 | 409): Json {
  const { cloud, vault, address } = subject;
  const deleted = deletedSecret(vault.body, address.name);
  if (!deleted) throw notFound(subject);
  if (cloud.operations.now >= Number(deleted['deletedAt']) + cloud.operationMs) return deleted;
  if (meanwhile === 404) throw notFound(subject);
  throw withCause(409, 'Conflict', 'ObjectIsBeingDeleted', `Secret '${address.name}' is currently being deleted.`);
}

function keepDeleted({ cloud, vault, address }: Subject, deleted: Json | undefined): void {
  cloud.store.update(vault, withValue(vault.body, `${DELETED_SECRETS}.${address.name.toLowerCase()}`, deleted));
}

function describe({ vault }: Subject, secret: Json): Json {
  const recoveryLevel = isProtected(vault) ? 'Recoverable' : 'Recoverable+Purgeable';
  return {
    id: textAt(secret, 'properties.secretUriWithVersion'),
    contentType: textAt(secret, 'properties.contentType'),
    attributes: { ...objectAt(secret, 'properties.attributes'), recoveryLevel, recoverableDays: daysKept(vault) },
    tags: secret['tags'],
  };
}

function describeDeleted(subject: Subject, deleted: Json): Json {
  const { vault, address } = subject;
  const deletedAt = Number(deleted['deletedAt']);
  return {
    recoveryId: `${textAt(vault.body, 'properties.vaultUri')}deletedsecrets/${address.name}`,
    deletedDate: Math.floor(deletedAt / 1000),
    scheduledPurgeDate: Math.floor((deletedAt + daysKept(vault) * DAY_MS) / 1000),
    ...describe(subject, objectAt(deleted, 'secret')),
  };
}

function daysKept({ body }: Entry): number {
  return Number(valueAt(body, 'properties.softDeleteRetentionInDays') ?? 90);
}

function isProtected({ body }: Entry): boolean {
  return valueAt(body, 'properties.enablePurgeProtection') === true;
}

function notFound({ address }: Subject): Refusal {
  return refusal(404, 'SecretNotFound', `A secret named '${address.name}' was not found in this key vault.`);
}

function withCause(status: number, code: string, cause: string, message: string): Refusal {
  const error = { code, message, innererror: { code: cause } };
  return new Refusal(status, error);
}
