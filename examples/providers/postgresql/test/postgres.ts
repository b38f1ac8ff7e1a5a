/** A real PostgreSQL server on loopback, which goes with the test. */
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, globSync, mkdtempSync, rmSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { Client } from 'pg';

const NOBODY = 65_534;

export async function startPostgres() {
  const folder = mkdtempSync(join(tmpdir(), 'postgres-'));
  // It refuses to run as root, and Debian keeps its programs off PATH.
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;
  if (user) chownSync(folder, user.uid, user.gid);
  const env = { PATH: [process.env.PATH, ...globSync('/usr/lib/postgresql/*/bin')].join(delimiter), LC_ALL: 'C' };
  const run = (program: string, ...args: string[]) =>
    execFileSync(program, ['--pgdata=data', ...args], { ...user, env, cwd: folder });

  const port = await freePort();
  const settings = `-c listen_addresses=127.0.0.1 -p ${port} -k '${folder}' -c fsync=off -c log_statement=ddl`;
  run(
    'initdb',
    '--username=postgres',
    '--auth-local=trust',
    '--auth-host=scram-sha-256',
    '--no-sync',
    '--encoding=UTF8',
  );
  run('pg_ctl', 'start', '--log=log', `--options=${settings}`);

  const superuser = new Client({ host: folder, port, user: 'postgres' });
  await superuser.connect();
  // With the rights of the administrator of an Azure Flexible Server, who is no superuser.
  await superuser.query("CREATE ROLE administrator LOGIN CREATEDB CREATEROLE PASSWORD 'of-the-administrator'");
  return {
    logFile: join(folder, 'log'),
    /** The keys of such a server's connection Secret. */
    details: { endpoint: '127.0.0.1', port: String(port), username: 'administrator', password: 'of-the-administrator' },
    superuser,
    stop: async () => {
      await superuser.end();
      run('pg_ctl', 'stop', '--mode=immediate');
      rmSync(folder, { recursive: true });
    },
  };
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}
