import type { V1Container, V1PodSpec } from '../../kube/built-in.js';
import type { KubeObject, ObjectMeta, ResourceType } from '../../kube/objects.js';

export const DEPLOYMENT: ResourceType = { apiVersion: 'apps/v1', kind: 'Deployment', plural: 'deployments' };

/** As the API server returns it, with its defaults filled in. */
export interface Deployment extends KubeObject {
  readonly spec: { readonly replicas: number; readonly template: PodTemplate };
  readonly status?: object;
}

export interface PodTemplate {
  readonly metadata: Pick<ObjectMeta, 'labels'>;
  readonly spec: V1PodSpec & { readonly terminationGracePeriodSeconds: number; readonly containers: [V1Container] };
}

/** A port of the container, given by its number or its name. */
export function portOf({ ports }: V1Container, port: number | string): number | undefined {
  return typeof port === 'number' ? port : ports?.find(({ name }) => name === port)?.containerPort;
}
