import type { ArmClient } from '../../../azure/http/client.js';
import { ArmError } from '../../../azure/http/errors/errors.js';
import type { Catalog } from '../../../azure/catalog/catalog.js';
import { parseArmId, withoutFinalSlash } from '../../../identifiers/parse.js';
import { lastSegment, parentType, RESOURCE_GROUP, SUBSCRIPTION } from '../../../identifiers/types.js';
import type { JsonObject } from '../../../json/value.js';
import { Pool } from '../../../kube/controller/pool.js';
import { isAzuresOwn, isSetting } from '../azures-own.js';
import { belongsTo, extensionsOn, extensionsWithin } from './extensions.js';
import { byId, keyOf, lineageOf } from '../ids.js';
import { Reader } from './reader.js';
import { hasNone, noneOfTypeHas } from './refusals.js';
import { readResource, type Found } from './resource.js';
import { Types, type Sought } from './types.js';

/** A resource or a list. */
export interface Unread {
  readonly id: string;
  readonly error: Error;
}

export interface Findings {
  /** Each comes before those that lie in it. */
  readonly found: readonly Found[];
  readonly unread: readonly Unread[];
  /** The IDs of what was left out as Azure's own. */
  readonly passedOver: readonly string[];
}

export interface Source {
  readonly arm: ArmClient;
  readonly subscriptionId: () => string;
}

export type OnProgress = (found: number, readsLeft: number) => void;

/** Enough to use up ARM's 25 reads a second when each takes 600 ms. */
const READS_AT_ONCE = 16;
const INDEX_VERSION = '2021-04-01';

/** Reads the resources that `roots` name, and all that lies in them. One that cannot be read never stops the rest. */
export function survey(
  roots: readonly string[],
  source: Source,
  catalog: Catalog,
  onProgress?: OnProgress,
): Promise<Findings> {
  const reader = new Reader(source.arm);
  return new Survey(reader, new Types(reader, catalog, source.subscriptionId), onProgress).run(roots);
}

class Survey {
  readonly #reader: Reader;
  readonly #types: Types;
  readonly #onProgress: OnProgress | undefined;
  readonly #pool = new Pool(READS_AT_ONCE);
  /** By key. ARM's index and a parent's list both have the children that have a location. */
  readonly #met = new Set<string>();
  readonly #passedOver = new Map<string, string>();
  /** Pairs of types, of which the first can have none of the second. */
  readonly #fruitless = new Set<string>();
  readonly #found: Found[] = [];
  readonly #unread: Unread[] = [];

  constructor(reader: Reader, types: Types, onProgress: OnProgress | undefined) {
    this.#reader = reader;
    this.#types = types;
    this.#onProgress = onProgress;
  }

  async run(given: readonly string[]): Promise<Findings> {
    const roots = new Map(given.map((id) => [keyOf(id), withoutFinalSlash(id)]));
    for (const [key, id] of roots) {
      this.#met.add(key);
      this.#attempt(id, () => this.#openRoot(id));
    }
    await this.#pool.drain();

    // A scope's list of grants reaches into what was passed over.
    const isWanted = ({ id }: Found): boolean =>
      roots.has(lineageOf(id).find((key) => roots.has(key) || this.#passedOver.has(key)) ?? '');
    return {
      found: this.#found.filter(isWanted).sort(byId),
      unread: this.#unread.sort(byId),
      passedOver: [...this.#passedOver.values()].sort(),
    };
  }

  #attempt(id: string, read: () => Promise<void>): void {
    this.#pool.add(async () => {
      await read().catch((error: Error) => this.#unread.push({ id, error }));
      this.#onProgress?.(this.#found.length, this.#pool.unfinished - 1);
    });
  }

  async #openRoot(id: string): Promise<void> {
    if (parseArmId(id).type === SUBSCRIPTION) {
      await this.#listIndex(id, '/resourceGroups');
      for (const sought of extensionsOn(id, {})) this.#seek(id, sought);
    } else {
      const found = await this.#read(id);
      if (!found) throw new Error('it does not exist');
      this.#open(found);
    }
    for (const sought of extensionsWithin(id)) this.#seek(id, sought);
  }

  /** A list only says what to read: its items can hold less than a GET, and can be gone. */
  #meet(id: string, listed: JsonObject = {}, listedAt?: string): void {
    if (this.#met.has(keyOf(id))) return;
    this.#met.add(keyOf(id));
    this.#attempt(id, async () => {
      if (this.#passOver(id, listed)) return;
      const found = await this.#read(id, listedAt);
      if (found && !this.#passOver(id, found.body)) this.#open(found);
    });
  }

  #passOver(id: string, body: JsonObject): boolean {
    if (isAzuresOwn(id, body)) this.#passedOver.set(keyOf(id), id);
    return this.#passedOver.has(keyOf(id));
  }

  #read(id: string, listedAt?: string): Promise<Found | undefined> {
    return readResource(id, this.#reader, this.#types, listedAt);
  }

  #open(found: Found): void {
    const { id, body } = found;
    this.#found.push(found);
    for (const sought of extensionsOn(id, body)) this.#seek(id, sought);
    const isGroup = parseArmId(id).type === RESOURCE_GROUP;
    this.#attempt(`${id}/*`, () => (isGroup ? this.#listIndex(id, '/resources') : this.#seekChildren(found)));
  }

  async #seekChildren({ id, descriptor, apiVersion }: Found): Promise<void> {
    // Where the kind's version was refused, those of its children would be too.
    const fallback = descriptor && descriptor.apiVersion !== apiVersion ? { apiVersion } : {};
    for (const child of await this.#types.childrenOf(id)) {
      if (isSetting(child.type)) this.#seek(id, { ...child, ...fallback });
    }
  }

  #listIndex(id: string, suffix: string): Promise<void> {
    return this.#reader.list({ id, apiVersion: INDEX_VERSION }, suffix, (item) => {
      if (typeof item.id === 'string') this.#meet(item.id, item);
    });
  }

  #seek(id: string, { type, apiVersion, fixedName, isGuess }: Sought): void {
    const isChild = parentType(type) !== undefined;
    const suffix = isChild ? `/${lastSegment(type)}` : `/providers/${type}`;
    const pair = `${parseArmId(id).type} ${type}`.toLowerCase();
    const take = (item: JsonObject): void => {
      // Children's IDs come back in many forms, and their names with or without the parent's.
      const name = [item.id, item.name].find((each) => typeof each === 'string');
      if (name === undefined) return;
      if (isChild) this.#meet(`${id}${suffix}/${lastSegment(withoutFinalSlash(name))}`, item, apiVersion);
      else if (belongsTo(id, name, item)) this.#meet(name, item, apiVersion);
    };
    const takeOnlyOne = async (only: string): Promise<void> => {
      if (this.#met.has(keyOf(only))) return;
      this.#met.add(keyOf(only));
      const found = await this.#read(only);
      if (found) this.#open(found);
    };

    this.#attempt(id + suffix, async () => {
      if (this.#fruitless.has(pair)) return;
      try {
        await (fixedName
          ? takeOnlyOne(`${id}${suffix}/${fixedName}`)
          : this.#reader.list({ id, apiVersion }, suffix, take));
      } catch (error) {
        if (!(error instanceof ArmError) || !hasNone(error, isGuess)) throw error;
        if (noneOfTypeHas(error)) this.#fruitless.add(pair);
      }
    });
  }
}
