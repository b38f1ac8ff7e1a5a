import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Config, Settings } from '../../build/packaging/oci/image.js';
import { startDaemon } from '../control-plane/daemon.js';
import { pickPort } from '../control-plane/port.js';
import { waitFor } from '../control-plane/wait.js';
import { run } from '../programs/index.js';

/** An image's files, in a folder, and how it is run. */
interface Unpacked {
  readonly root: string;
  readonly settings: Settings;
}

/** A registry on loopback, with no TLS and no sign-in. */
export interface Registry {
  readonly port: number;
  /** `127.0.0.1:<port>`, with which its references begin. */
  readonly host: string;
  readonly unpack: (reference: string) => Promise<Unpacked>;
  readonly stop: () => Promise<void>;
}

/** This machine's, as images name it. */
export const ARCHITECTURE: string = process.arch === 'x64' ? 'amd64' : process.arch;

export async function startRegistry(crane: string, folder: string, signal?: AbortSignal): Promise<Registry> {
  const port = await pickPort();
  const host = `127.0.0.1:${port}`;
  await mkdir(join(folder, 'blobs'));
  const daemon = startDaemon(crane, ['registry', 'serve', `--address=${host}`, '--disk=blobs'], folder);
  const answers = async (): Promise<string> => (await fetch(`http://${host}/v2/`, { signal })).text();
  await waitFor(answers, { goal: 'the registry to listen', daemons: [daemon], signal }).catch(
    async (error: unknown) => {
      await daemon.stop();
      throw error;
    },
  );

  // Away from the user's credentials.
  const options = { env: { PATH: process.env.PATH, HOME: folder } };
  const ask = (...args: string[]): Promise<string> =>
    run(crane, [`--platform=linux/${ARCHITECTURE}`, ...args], options);
  const byDigest = new Map<string, Unpacked>();

  async function unpack(reference: string): Promise<Unpacked> {
    if (!reference.startsWith(`${host}/`)) throw new Error(`cannot pull ${reference}: copy it to ${host} first`);
    const digest = await ask('digest', reference);
    const unpacked = byDigest.get(digest) ?? (await extract(reference));
    byDigest.set(digest, unpacked);
    return unpacked;
  }

  async function extract(reference: string): Promise<Unpacked> {
    const root = await mkdtemp(join(folder, 'image-'));
    await ask('export', reference, `${root}.tar`);
    await run('tar', ['--extract', '--no-same-owner', '--exclude=dev/*', '-f', `${root}.tar`, '-C', root], options);
    await rm(`${root}.tar`);
    return { root, settings: (JSON.parse(await ask('config', reference)) as Config).config ?? {} };
  }

  return { port, host, unpack, stop: () => daemon.stop() };
}
