import type { JsonObject } from '../json/value.js';

export const APP = { apiVersion: 'compose.arm.crossplane.io/v1beta1', kind: 'App', plural: 'apps' } as const;
export const APP_FILE = 'app.yaml';

export const APP_LABEL = 'armature.crossplane.io/app';
export const ENTRY_LABEL = 'armature.crossplane.io/entry';

/** By its group alone, so that a wrong version or a misspelt kind is reported, and not skipped as another API's. */
export function isApp({ apiVersion }: JsonObject): boolean {
  const [group] = APP.apiVersion.split('/');
  return typeof apiVersion === 'string' && apiVersion.split('/')[0] === group;
}
