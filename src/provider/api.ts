import type { KindSummary } from '../catalog/descriptor.js';
import { groupOf, type ResourceType } from '../kube/objects.js';

export const PROVIDER_NAME = 'provider-armature';
export const CATEGORY = 'azure';
export const API_VERSION = 'arm.m.crossplane.io/v1beta1';
export const ARM_RESOURCE: ResourceType = { apiVersion: API_VERSION, kind: 'ArmResource', plural: 'armresources' };

/** How Kubernetes knows a generated kind. */
export function typeOf({ service, kind, plural }: KindSummary): ResourceType {
  return { apiVersion: `${service}.${API_VERSION}`, kind, plural };
}

/** `<plural>.<group>`, which is the name of its CRD. */
export function crdNameOf({ apiVersion, plural }: ResourceType): string {
  return `${plural}.${groupOf(apiVersion)}`;
}
