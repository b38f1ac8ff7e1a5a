import { Client, escapeIdentifier } from 'pg';

interface Settings {
  readonly database: string;
  readonly sslMode: 'verify-full' | 'disable';
  readonly caBundle?: string;
}

const LONGEST_NAME = 63;

/** One connection, as a user that has CREATEDB and CREATEROLE. Like Azure's administrator, it need be no superuser. */
export class Server {
  readonly address: { readonly endpoint: string; readonly port: string };
  readonly #client: Client;

  static async connect(credentials: string, { database, sslMode, caBundle }: Settings): Promise<Server> {
    const { endpoint, port = 5432, username, password } = Object(JSON.parse(credentials));
    // The driver would take what is missing from the pod's environment, and a path for one of the pod's sockets.
    if (![endpoint, username, password].every((each) => each && typeof each === 'string') || endpoint.includes('/')) {
      throw new Error('the credentials need a host name as endpoint, a username and a password');
    }
    const ssl = sslMode === 'verify-full' && { ca: caBundle };
    const limits = { connectionTimeoutMillis: 15_000, statement_timeout: 60_000 };
    const client = new Client({
      host: endpoint,
      port: Number(port),
      user: username,
      password,
      database,
      ssl,
      ...limits,
    });
    // A lost connection fails the next query. Without a listener it would end the provider too.
    await client.on('error', () => {}).connect();
    return new Server(client, { endpoint, port: String(port) });
  }

  private constructor(client: Client, address: Server['address']) {
    this.#client = client;
    this.address = address;
  }

  async first<Row extends object>(query: string, ...values: string[]): Promise<Row | undefined> {
    return (await this.#client.query<Row>(query, values)).rows[0];
  }

  /** Several statements make one transaction. */
  async run(...statements: string[]): Promise<void> {
    await this.#client.query(statements.join('; '));
  }

  close(): Promise<void> {
    return this.#client.end();
  }
}

/** PostgreSQL cuts a longer name short, and then it could be another's. */
export function checked(name: string): string {
  if (Buffer.byteLength(name) <= LONGEST_NAME) return name;
  throw new Error(`${name} is longer than the ${LONGEST_NAME} bytes that PostgreSQL keeps; choose a shorter name`);
}

export const quoted = (name: string) => escapeIdentifier(checked(name));
