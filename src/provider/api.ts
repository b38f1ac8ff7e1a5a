import type { KindSummary } from '../azure/catalog/descriptor.js';
import type { ResourceType } from '../kube/objects.js';

export const PROVIDER_NAME = 'provider-armature';
export const CATEGORY = 'azure';
export const GROUP = 'arm.m.crossplane.io';
export const VERSION = 'v1beta1';
export const API_VERSION: string = `${GROUP}/${VERSION}`;
export const ARM_RESOURCE: ResourceType = { apiVersion: API_VERSION, kind: 'ArmResource', plural: 'armresources' };
export const ARM_ACTION: ResourceType = { apiVersion: API_VERSION, kind: 'ArmAction', plural: 'armactions' };
/** The managed kinds that the provider has with any catalogue. */
export const BASE_KINDS: readonly ResourceType[] = [ARM_RESOURCE, ARM_ACTION];

/** How Kubernetes knows a generated kind. */
export function typeOf({ service, kind, plural }: KindSummary): ResourceType {
  return { apiVersion: `${service}.${API_VERSION}`, kind, plural };
}
