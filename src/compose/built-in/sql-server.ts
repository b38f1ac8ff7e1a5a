/** What PostgreSQL and MySQL have in common. */
import type { KeyReference, SecretReference } from '../../runtime/inputs.js';
import type { ConnectContext, Connection, Context } from '../modules/module.js';
import { secret, text, urlEncoded, type Text } from '../modules/values.js';

export const SERVER_INPUTS = {
  database: {
    type: 'string',
    pattern: '^[A-Za-z_][A-Za-z0-9_-]{0,62}$',
    default: 'app',
    description: 'The name of the database: up to 63 letters, digits, _ and -.',
  },
  username: {
    type: 'string',
    pattern: '^[A-Za-z][A-Za-z0-9_]{0,31}$',
    default: 'app',
    description: 'The login, which on a new server is the administrator: up to 32 letters, digits and _.',
  },
  passwordSecretRef: {
    type: 'object',
    required: ['name', 'key'],
    properties: { name: { type: 'string', minLength: 1 }, key: { type: 'string', minLength: 1 } },
    description: "The Secret and key that hold the login's password. The default is a generated one.",
  },
  sku: {
    type: 'string',
    pattern: '^Standard_[BDE][A-Za-z0-9_]+$',
    default: 'Standard_B1ms',
    description: 'The size of the server, such as Standard_D2ds_v5. Its tier follows from the series: B, D or E.',
  },
  backupDays: {
    type: 'integer',
    minimum: 7,
    maximum: 35,
    default: 7,
    description: 'For how many days backups are kept.',
  },
  zoneRedundant: {
    type: 'boolean',
    description: 'Keep a standby in another zone. It needs a sku of the series D or E.',
  },
} as const;

export const EXISTING_INPUTS: readonly string[] = ['database', 'username', 'passwordSecretRef'];

interface Inputs {
  readonly database: string;
  readonly username: string;
  readonly passwordSecretRef?: KeyReference;
}

export function skuOf(name: string): { name: string; tier: string } {
  const tier = name.startsWith('Standard_B')
    ? 'Burstable'
    : name.startsWith('Standard_D')
      ? 'GeneralPurpose'
      : 'MemoryOptimized';
  return { name, tier };
}

export function availabilityOf({
  inputs: { sku, zoneRedundant },
  refuse,
}: Context<{ readonly sku: string; readonly zoneRedundant?: boolean }>):
  { mode: 'ZoneRedundant' | 'Disabled' } | undefined {
  if (zoneRedundant && skuOf(sku).tier === 'Burstable') {
    refuse(
      'zoneRedundant',
      `${sku} can have no standby`,
      'set sku to one of the series D or E, such as Standard_D2ds_v4',
    );
  }
  return zoneRedundant === undefined ? undefined : { mode: zoneRedundant ? 'ZoneRedundant' : 'Disabled' };
}

const RESERVED_LOGINS = {
  postgres: /^(admin|administrator|azure_pg_admin|azure_superuser|guest|public|root|pg_.*)$/i,
  mysql: /^(admin|administrator|azure_superuser|guest|public|root|sa)$/i,
};

export function administratorOf(
  { inputs: { username }, refuse }: Context<Inputs>,
  engine: 'postgres' | 'mysql',
): string {
  if (RESERVED_LOGINS[engine].test(username))
    refuse('username', `Azure reserves the login ${username}`, 'choose another');
  return username;
}

export function passwordOf({ inputs, secretName }: Context<Inputs>): SecretReference {
  return inputs.passwordSecretRef ?? { name: secretName('admin'), key: 'password', generate: true };
}

interface Server {
  readonly prefix: string;
  readonly scheme: string;
  readonly host: Text;
  readonly port: number;
  /** From the database where the App makes it, so that a host is not moved to it before it exists. */
  readonly database: Text | undefined;
  /** What demands TLS. */
  readonly query: string;
}

export function sqlConnection(
  context: ConnectContext<Inputs>,
  { prefix, scheme, host, port, query, ...server }: Server,
): Connection {
  const { username, passwordSecretRef } = context.inputs;
  if (context.existing && !passwordSecretRef) {
    context.refuse(
      'passwordSecretRef',
      "Azure does not reveal an existing server's password",
      'add the name and key of a Secret that holds it',
    );
  }
  const password = secret(passwordOf(context));
  const url = text`${scheme}://${username}:${urlEncoded(password)}@${host}:${port}/${context.inputs.database}?${query}`;
  const database = server.database ?? context.inputs.database;
  return {
    url,
    prefix,
    variables: { HOST: host, PORT: String(port), DATABASE: database, USERNAME: username, PASSWORD: password, URL: url },
  };
}
