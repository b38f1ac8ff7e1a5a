import type { Logger } from 'pino';
import type { KubeClient, Snapshot, WatchEvent } from '../client.js';
import { KubeError, messageOf } from '../errors.js';
import type { KubeObject, ResourceType } from '../objects.js';
import { type Backoff, backoffMs, jitter, sleep } from '../../time.js';

/** Receives a kind's state and then its changes. After a gap in the changes it receives the whole state again. */
export interface Follower<T, Kept> {
  /** Reduces an object to what is worth holding. */
  keep(object: T): Kept;
  /** A list is about to be requested. It will reflect every write that has been answered by now. */
  listing?(): void;
  listed(snapshot: Snapshot<Kept>): void;
  changed(event: WatchEvent<Kept>): void;
  /** May deal with a failure, the wait before the next attempt included, and return true. Must not reject. */
  recover?(error: unknown): Promise<boolean>;
}

export interface ListWatchOptions {
  readonly log: Logger;
  readonly pageSize?: number;
  readonly metadataOnly?: boolean;
  /** The wait before reconnecting. Default: 200 ms, doubling to 15 s. */
  readonly backoff?: Backoff;
}

const BACKOFF: Backoff = { firstMs: 200, maxMs: 15_000 };
/** A quiet watch that lasted this long was a healthy one. */
const HEALTHY_MS = 900;

/** Keeps `follower` up to date with a kind, through any failure, until the abort. Never rejects. */
export async function listAndWatch<T extends KubeObject, Kept>(
  client: KubeClient,
  type: ResourceType,
  follower: Follower<T, Kept>,
  { log, pageSize, metadataOnly, backoff = BACKOFF, signal }: ListWatchOptions & { readonly signal: AbortSignal },
): Promise<void> {
  let position: string | undefined;
  // A successful list does not reset this: a server that lists but cannot watch would be listed in a tight loop.
  let setbacks = 0;
  let reported: number | undefined;

  while (!signal.aborted) {
    try {
      if (position === undefined) {
        follower.listing?.();
        const snapshot = await client.snapshot(type, (object: T) => follower.keep(object), {
          pageSize,
          metadataOnly,
          signal,
        });
        follower.listed(snapshot);
        position = snapshot.resourceVersion;
      }

      const started = performance.now();
      for await (const event of client.watch<T>(type, position, { metadataOnly, signal })) {
        follower.changed(event.type === 'BOOKMARK' ? event : { ...event, object: follower.keep(event.object) });
        if (event.resourceVersion !== position) setbacks = 0;
        position = event.resourceVersion;
        reported = undefined;
      }
      if (performance.now() - started >= HEALTHY_MS) {
        setbacks = 0;
        reported = undefined;
        continue;
      }
    } catch (error) {
      if (signal.aborted) return;
      if (losesPosition(error)) position = undefined;
      if (await follower.recover?.(error)) continue;
      const details = { apiVersion: type.apiVersion, kind: type.kind, error: messageOf(error) };
      const status = error instanceof KubeError ? error.status : 0;
      if (status === 410) log.debug(details, 'The watch has expired; listing again');
      // An outage or a missing right can last, and hit hundreds of kinds. One warning says all that there is to say of each.
      else log[status === reported ? 'debug' : 'warn'](details, 'Cannot list or watch; retrying');
      reported = status;
    }
    await sleep(jitter(backoffMs(backoff, setbacks++)), signal);
  }
}

/**
 * Whether a watch cannot resume where it stopped. That is so when the version has expired (410), when the server has
 * yet to reach it (504), and when the kind was removed (404). After any other failure, resuming spares a list.
 */
function losesPosition(error: unknown): boolean {
  return error instanceof KubeError && [404, 410, 504].includes(error.status);
}
