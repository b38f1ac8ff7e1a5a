import type { ResourceType } from '../kube/objects.js';

export const PROVIDER_NAME = 'provider-armature';
export const API_VERSION = 'arm.m.crossplane.io/v1beta1';
export const ARM_RESOURCE: ResourceType = { apiVersion: API_VERSION, kind: 'ArmResource', plural: 'armresources' };
