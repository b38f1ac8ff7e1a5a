import { execute, type Job } from '../job.js';

const COPY = ['copy', '--quiet', '--retry-times=2'];
const LOOPBACK = /^(127(\.\d+){3}|localhost|\[::1\])(:\d+)?\//;
const HOST = String.raw`(localhost(:\d+)?|[\w-]+((\.[\w-]+)+(:\d+)?|:\d+)|\[[\da-f:]+\](:\d+)?)`;

/** A registry and a repository in it, as the source of a regular expression. */
export const REPOSITORY: string = String.raw`${HOST}(/[a-z\d]+([._-]+[a-z\d]+)*)+`;
const DESTINATION = new RegExp(String.raw`^${REPOSITORY}:\w[\w.-]{0,127}$`);

/** Fails now, rather than after the build, if `push` would refuse the reference or lack its tool. */
export async function checkPush(reference: string, job: Job): Promise<void> {
  if (!DESTINATION.test(reference)) {
    throw new Error(
      `cannot push to ${JSON.stringify(reference)}: give a registry, a repository in lower case and a tag, ` +
        'such as example.azurecr.io/provider:v1.0.0',
    );
  }
  await skopeo(['--version'], `push to ${reference}`, job);
}

/** Uploads the OCI layout in this subfolder of the job's, byte for byte. */
export async function push(layout: string, reference: string, job: Job): Promise<void> {
  const flags = ['--all', '--preserve-digests', ...plainHttp('dest', reference)];
  await skopeo([...COPY, ...flags, `oci:${layout}`, `docker://${reference}`], `push to ${reference}`, job);
}

/** Copies an image with all its architectures, byte for byte. */
export async function copy(from: string, to: string, job: Job): Promise<void> {
  const flags = ['--all', '--preserve-digests', ...plainHttp('src', from), ...plainHttp('dest', to)];
  await skopeo([...COPY, ...flags, `docker://${from}`, `docker://${to}`], `copy ${from} to ${to}`, job);
}

/** Downloads an image to an OCI layout in this subfolder of the job's. */
export async function pull(reference: string, architecture: string, layout: string, job: Job): Promise<void> {
  // skopeo refuses a tag beside a digest, where other tools ignore it.
  const source = `docker://${reference.replace(/:[\w.-]+@/, '@')}`;
  const platform = ['--override-os=linux', `--override-arch=${architecture}`];
  const flags = ['--remove-signatures', ...plainHttp('src', reference)];
  await skopeo([...platform, ...COPY, ...flags, source, `oci:${layout}:base`], `pull ${reference}`, job);
}

/** Crossplane, too, lets a registry on loopback go without TLS. */
function plainHttp(side: 'src' | 'dest', reference: string): string[] {
  return LOOPBACK.test(reference) ? [`--${side}-tls-verify=false`] : [];
}

async function skopeo(args: readonly string[], purpose: string, job: Job): Promise<void> {
  const { missing, failure } = await execute('skopeo', args, job);
  if (missing) {
    throw new Error(`cannot ${purpose}: skopeo is not on PATH. Install it with apt, dnf, brew or conda, and try again`);
  }
  if (failure === undefined) return;
  const said = /\bmsg="(.*)"$/.exec(failure)?.[1]?.replace(/\\(["\\])/g, '$1') ?? failure;
  const next = /unauthorized|denied|authentication/i.test(said) ? '\nSign in with skopeo login or docker login.' : '';
  throw new Error(`cannot ${purpose}: ${said}${next}`);
}
