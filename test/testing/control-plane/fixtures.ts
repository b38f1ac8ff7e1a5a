import { describe } from '@jest/globals';
import { findKubernetes } from '../../../src/testing/programs/index.js';
import { Machine, quote } from '../../setup/machine.js';

const programs = await findKubernetes({ env: process.env });

/** For what can be seen only when the servers are plain processes, and not in kind. */
export const describeNative: typeof describe.skip = programs.via === 'native' ? describe : describe.skip;

export const SERVERS = ['etcd', 'kube-apiserver', 'kube-controller-manager'] as const;
type Program = (typeof SERVERS)[number] | 'kubectl';

/** A shell command that runs the real program with the stand-in's arguments. */
export function real(name: Program): string {
  if (programs.via !== 'native') throw new Error('The servers are not installed here.');
  const { etcd, apiServer, controllerManager, kubectl } = programs;
  const paths = { etcd, 'kube-apiserver': apiServer, 'kube-controller-manager': controllerManager, kubectl };
  return `exec ${quote(paths[name])} "$@"`;
}

/** A machine with the real programs, behind stand-ins that record each run. */
export function machineWithKubernetes(): Machine {
  const machine = new Machine();
  for (const name of [...SERVERS, 'kubectl'] as const) machine.standIn(name, real(name));
  return machine;
}

export function crd(kind: string, plural = `${kind.toLowerCase()}s`): object {
  const schema = { openAPIV3Schema: { type: 'object', properties: { size: { type: 'integer' } } } };
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.example.org` },
    spec: {
      group: 'example.org',
      scope: 'Namespaced',
      names: { kind, plural },
      versions: [{ name: 'v1', served: true, storage: true, schema }],
    },
  };
}
