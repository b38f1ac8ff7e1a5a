import type { JsonObject } from '../json/value.js';

export const APP = { apiVersion: 'compose.arm.crossplane.io/v1beta1', kind: 'App', plural: 'apps' } as const;
export const APP_FILE = 'app.yaml';

export const APP_LABEL = 'armature.crossplane.io/app';
export const ENTRY_LABEL = 'armature.crossplane.io/entry';

/** At any version, so that a wrong one is reported as an App's problem. */
export function isApp({ apiVersion, kind }: JsonObject): boolean {
  const [group] = APP.apiVersion.split('/');
  return kind === APP.kind && typeof apiVersion === 'string' && apiVersion.split('/')[0] === group;
}
