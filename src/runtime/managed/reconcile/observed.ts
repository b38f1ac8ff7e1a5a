/** Stores what an observation has found. */
import type { Observation } from '../../../external/client.js';
import { excess, fit } from '../../../json/size.js';
import { listSome } from '../../../json/text.js';
import { entries, sameJson, unsetIn, type JsonObject } from '../../../json/value.js';
import { UNAVAILABLE, type NewCondition } from '../../conditions.js';
import { AT_PROVIDER, LISTED_PATHS } from '../../limits.js';
import { keepInputSecrets } from '../ownership/predecessor.js';
import { publish } from '../storage/connection-secret.js';
import type { Connected } from './context.js';

export function takeAtProvider({ resource, progress }: Connected, whole: JsonObject): void {
  const atProvider = fit(whole, AT_PROVIDER);
  progress.findings.atProvider = atProvider;
  if (atProvider === whole || sameJson(atProvider, fit(resource.status?.atProvider ?? {}, AT_PROVIDER))) return;
  const message = `the resource is ${excess(whole, AT_PROVIDER)}, so status.atProvider leaves out its largest parts; read them at the source`;
  progress.warn('TruncatedStatus', message);
}

/** Stores all that an observation of an existing resource brings. Resolves to the version of the connection Secret. */
export async function takeIn(
  context: Connected,
  observed: Observation,
  ifUsable: NewCondition,
): Promise<string | undefined> {
  const { resource, kube, writer, policies, session, durable, progress } = context;
  const { externalName, lateInitialized = {} } = observed;
  takePaths(context, observed);
  if (externalName && durable.externalName === undefined) durable.setExternalName(externalName);
  durable.noteExistence();

  const because = observed.unreadyBecause && { message: progress.safe(observed.unreadyBecause) };
  if (observed.ready === false) progress.ready = { ...UNAVAILABLE, ...because };
  progress.stage = 'publish';
  const secretVersion = await publish(kube, resource, observed.connectionDetails);
  if (session.canResume) progress.findings.secretVersion = secretVersion;
  await keepInputSecrets(kube, resource);
  // Only now, so that whoever waits for Ready finds the connection Secret filled.
  progress.ready ??= ifUsable;
  await addFinalizer(context);

  const additions = unsetIn(session.forProvider, lateInitialized);
  if (!policies.allows('LateInitialize') || entries(additions).length === 0) return secretVersion;
  progress.stage = 'lateInitialize';
  await writer.flush({ forProvider: additions });
  session.lateInitialize(additions);
  return secretVersion;
}

function takePaths({ resource, progress }: Connected, observed: Observation): void {
  for (const field of ['acceptedDifferences', 'unverifiedFields', 'unmanagedChildren'] as const) {
    progress.findings[field] = observed[field]?.length ? observed[field].slice(0, LISTED_PATHS) : undefined;
  }
  const known = new Set(resource.status?.unmanagedChildren);
  const added = progress.findings.unmanagedChildren?.filter((child) => !known.has(child)) ?? [];
  if (added.length === 0) return;
  progress.warn(
    'UnmanagedChildren',
    `the resource has ${listSome(added)}, which the spec does not list; add each to the spec, or remove it at the source`,
  );
}

export async function addFinalizer({ writer, progress }: Connected): Promise<void> {
  progress.stage = 'addFinalizer';
  writer.setFinalizer(true);
  await writer.flush();
}
