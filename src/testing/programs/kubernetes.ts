import { join } from 'node:path';
import { noChoiceLeft } from './choices.js';
import { provide, type Toolset } from './conda.js';
import { run } from './run.js';
import { onPath, type Search } from './search.js';

/** The programs of a control plane that runs as plain processes. */
export interface NativePrograms {
  readonly via: 'native';
  readonly etcd: string;
  readonly apiServer: string;
  readonly controllerManager: string;
  readonly kubectl: string;
}

/** The programs of a control plane that runs in Docker. */
export interface KindPrograms {
  readonly via: 'kind';
  readonly kind: string;
  readonly docker: string;
  readonly kubectl: string;
}

const KUBERNETES_VERSION = '1.34.3';
const ETCD_VERSION = '3.4.16';
const DOCKER_ANSWER_MS = 20_000;

const KUBERNETES: Toolset = {
  title: `Kubernetes ${KUBERNETES_VERSION} and etcd ${ETCD_VERSION}`,
  packages: { 'kubernetes-server': KUBERNETES_VERSION, 'kubernetes-client': KUBERNETES_VERSION, etcd: ETCD_VERSION },
  programs: ['etcd', 'kube-apiserver', 'kube-controller-manager', 'kubectl'],
};

/** Finds a way to run a control plane: programs on PATH, else pinned ones from conda-forge, else kind. */
export async function findKubernetes(search: Search): Promise<NativePrograms | KindPrograms> {
  if (process.platform === 'win32') throw new Error('The local control plane needs Linux or macOS. Run it in WSL.');
  if (search.env.ARMATURE_USE_KIND === '1') {
    const kind = await findKind(search);
    if ('via' in kind) return kind;
    throw new Error(`ARMATURE_USE_KIND is set, but ${kind.obstacle}. Put that right, or unset it.`);
  }

  // All or nothing: a stray kubectl on PATH may be many versions away from the pinned server.
  const missing = notOnPath(KUBERNETES.programs, search);
  if (missing === undefined) return native((name) => onPath(name, search.env) ?? name);

  const installation = await provide(KUBERNETES, search);
  if ('bin' in installation) return native((name) => join(installation.bin, name));

  const kind = await findKind(search);
  if ('via' in kind) return kind;

  throw noChoiceLeft('A local Kubernetes control plane is needed, and there is no way to run one.', [
    { remedy: `put ${KUBERNETES.programs.join(', ')} on PATH`, obstacle: missing },
    { remedy: `install micromamba, mamba or conda, to fetch ${KUBERNETES.title} from conda-forge`, ...installation },
    { remedy: 'install kind and kubectl, and start Docker', ...kind },
  ]);
}

function native(locate: (name: string) => string): NativePrograms {
  return {
    via: 'native',
    etcd: locate('etcd'),
    apiServer: locate('kube-apiserver'),
    controllerManager: locate('kube-controller-manager'),
    kubectl: locate('kubectl'),
  };
}

async function findKind(search: Search): Promise<KindPrograms | { obstacle: string }> {
  const missing = notOnPath(['kind', 'kubectl', 'docker'], search);
  if (missing !== undefined) return { obstacle: missing };

  const locate = (name: string): string => onPath(name, search.env) ?? name;
  try {
    // A Docker that is still starting, or has hung, accepts the connection and never answers.
    const limit = AbortSignal.timeout(DOCKER_ANSWER_MS);
    const signal = search.signal ? AbortSignal.any([search.signal, limit]) : limit;
    await run(locate('docker'), ['info'], { env: search.env, signal });
  } catch {
    search.signal?.throwIfAborted();
    return { obstacle: '`docker info` gets no answer from Docker' };
  }
  return { via: 'kind', kind: locate('kind'), docker: locate('docker'), kubectl: locate('kubectl') };
}

function notOnPath(names: readonly string[], { env }: Search): string | undefined {
  const missing = names.filter((name) => onPath(name, env) === undefined);
  return missing.length > 0 ? `PATH lacks ${missing.join(', ')}` : undefined;
}
