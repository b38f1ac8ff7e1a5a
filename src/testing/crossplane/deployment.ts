/** The parts of a Deployment that the kubelet here acts on. */
import type { KubeObject, ResourceType } from '../../kube/objects.js';

export const DEPLOYMENT: ResourceType = { apiVersion: 'apps/v1', kind: 'Deployment', plural: 'deployments' };

export interface Deployment extends KubeObject {
  readonly spec: { readonly replicas: number; readonly template: PodTemplate };
  readonly status?: object;
}

export interface PodTemplate {
  readonly metadata: { readonly labels?: Strings; readonly annotations?: Strings };
  readonly spec: {
    readonly serviceAccountName?: string;
    readonly terminationGracePeriodSeconds: number;
    readonly securityContext?: SecurityContext;
    readonly initContainers?: readonly Container[];
    readonly containers: readonly [Container, ...Container[]];
    readonly volumes?: readonly Volume[];
  };
}

export interface Container {
  readonly image: string;
  readonly command?: readonly string[];
  readonly args?: readonly string[];
  readonly workingDir?: string;
  readonly env?: readonly Variable[];
  readonly envFrom?: readonly {
    readonly prefix?: string;
    readonly secretRef?: Source;
    readonly configMapRef?: Source;
  }[];
  readonly ports?: readonly { readonly name?: string; readonly containerPort: number }[];
  readonly volumeMounts?: readonly { readonly name: string; readonly mountPath: string; readonly subPath?: string }[];
  readonly readinessProbe?: { readonly httpGet?: { readonly path: string; readonly port: number | string } };
  readonly securityContext?: SecurityContext;
}

export interface Variable {
  readonly name: string;
  readonly value?: string;
  readonly valueFrom?: {
    readonly fieldRef?: { readonly fieldPath: string };
    readonly secretKeyRef?: Source & { readonly key: string };
    readonly configMapKeyRef?: Source & { readonly key: string };
  };
}

export interface Volume {
  readonly name: string;
  readonly secret?: { readonly secretName: string; readonly optional?: boolean; readonly items?: readonly Item[] };
  readonly configMap?: Source & { readonly items?: readonly Item[] };
  readonly emptyDir?: object;
}

export interface Source {
  readonly name: string;
  readonly optional?: boolean | undefined;
}

interface Item {
  readonly key: string;
  readonly path: string;
}

interface SecurityContext {
  readonly runAsUser?: number;
  readonly runAsGroup?: number;
  readonly readOnlyRootFilesystem?: boolean;
}

type Strings = Readonly<Record<string, string>>;

/** A port of the container, given by its number or its name. */
export function portOf({ ports }: Container, port: number | string): number | undefined {
  return typeof port === 'number' ? port : ports?.find(({ name }) => name === port)?.containerPort;
}
