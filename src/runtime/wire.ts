/** The names that Crossplane, its users and their stored objects rely on. None may change. */

export const EXTERNAL_NAME = 'crossplane.io/external-name';
export const CREATE_PENDING = 'crossplane.io/external-create-pending';
export const CREATE_SUCCEEDED = 'crossplane.io/external-create-succeeded';
export const CREATE_FAILED = 'crossplane.io/external-create-failed';
export const PAUSED = 'crossplane.io/paused';
export const POLL_INTERVAL = 'crossplane.io/poll-interval';
export const RECONCILE_REQUESTED = 'crossplane.io/reconcile-requested-at';
export const COMPOSITION_RESOURCE_NAME = 'crossplane.io/composition-resource-name';

export const RESOURCE_ID = 'armature.crossplane.io/resource-id';
export const STATE = 'armature.crossplane.io/state';
export const SHARED_WITH = 'armature.crossplane.io/shared-with';
export const REPLACES = 'armature.crossplane.io/replaces';
/** On the Secret of the ownership key. It counts only if its value is that Secret's UID. */
export const CONFIRMED_OWNER = 'armature.crossplane.io/confirmed-owner';

export const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';

export const MANAGED_FINALIZER = 'finalizer.managedresource.crossplane.io';
export const IN_USE_FINALIZER = 'in-use.crossplane.io';

export const COMPOSITE_LABEL = 'crossplane.io/composite';
export const CONFIG_NAME_LABEL = 'crossplane.io/provider-config';
export const CONFIG_KIND_LABEL = 'crossplane.io/provider-config-kind';

export const CONNECTION_SECRET_TYPE = 'connection.crossplane.io/v1alpha1';

/** RFC 3339 in whole seconds, as Kubernetes and Crossplane write times. */
export function timestamp(ms: number): string {
  return new Date(ms).toISOString().replace(/\.\d+Z$/, 'Z');
}
