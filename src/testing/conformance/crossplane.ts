/**
 * Crossplane's names and shapes. They are spelled out again here, so that the suite shares no mistake with the runtime.
 */
import type { JsonObject } from '../../json/value.js';
import type { KubeObject, ResourceType } from '../../kube/objects.js';

export const EXTERNAL_NAME = 'crossplane.io/external-name';
export const CREATE_PENDING = 'crossplane.io/external-create-pending';
export const CREATE_SUCCEEDED = 'crossplane.io/external-create-succeeded';
export const PAUSED = 'crossplane.io/paused';
export const POLL_INTERVAL = 'crossplane.io/poll-interval';
export const RECONCILE_REQUESTED = 'crossplane.io/reconcile-requested-at';
export const FINALIZER = 'finalizer.managedresource.crossplane.io';

export interface Condition {
  readonly type: string;
  readonly status: string;
  readonly reason: string;
  readonly message?: string;
  readonly observedGeneration?: number;
}

export interface Conditioned extends KubeObject {
  readonly status?: { readonly conditions?: readonly Condition[] };
}

export interface Managed extends Conditioned {
  readonly spec: {
    readonly forProvider: JsonObject;
    readonly providerConfigRef: { readonly kind: string; readonly name: string };
  };
  readonly status?: Conditioned['status'] & {
    readonly atProvider?: JsonObject;
    readonly lastHandledReconcileAt?: string;
  };
}

export interface Secret extends KubeObject {
  readonly type?: string;
  readonly data?: Readonly<Record<string, string>>;
}

export interface KubeEvent extends KubeObject {
  readonly involvedObject: { readonly uid?: string };
  readonly type: string;
  readonly reason: string;
  readonly message: string;
  readonly count?: number;
}

export type Kind = Pick<ResourceType, 'apiVersion' | 'kind'>;

export function isManaged(object: KubeObject): object is Managed {
  return (object as Partial<Managed>).spec?.forProvider !== undefined;
}

export function conditionOf(object: Conditioned, type: string): Condition | undefined {
  return object.status?.conditions?.find((condition) => condition.type === type);
}

/** A condition in brief, such as `True Available`. */
export function summaryOf(object: Conditioned, type: string): string {
  const condition = conditionOf(object, type);
  return condition ? `${condition.status} ${condition.reason}` : 'absent';
}

export function isControlledBy({ metadata }: KubeObject, owner: KubeObject): boolean {
  return metadata.ownerReferences?.some(({ uid, controller }) => controller && uid === owner.metadata.uid) ?? false;
}

/** The patches that cases make. */
export const annotated = (name: string, value: string | null): JsonObject => ({
  metadata: { annotations: { [name]: value } },
});
export const withPolicies = (managementPolicies: readonly string[]): JsonObject => ({ spec: { managementPolicies } });
export const withFields = (forProvider: JsonObject): JsonObject => ({ spec: { forProvider } });
export const withConfig = (name: string): JsonObject => ({ spec: { providerConfigRef: { name } } });
export const withSecret = (name: string): JsonObject => ({ spec: { writeConnectionSecretToRef: { name } } });
