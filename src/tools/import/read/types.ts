import type { Catalog } from '../../../azure/catalog/catalog.js';
import type { Descriptor, KindSummary } from '../../../azure/catalog/descriptor.js';
import type { AnnouncedType } from '../../../azure/http/resources.js';
import { parseArmId } from '../../../identifiers/parse.js';
import { parentType, sameType } from '../../../identifiers/types.js';
import type { Reader } from './reader.js';

/** A type to look for below a resource. */
export interface Sought {
  readonly type: string;
  readonly apiVersion: string;
  /** It has one name, and often no list. */
  readonly fixedName?: string;
  /** Nothing says that this resource can have any, so a refusal means that it cannot. */
  readonly isGuess?: boolean;
}

/** What is known of ARM's types: from the catalogue, and beyond it from what each resource provider announces. */
export class Types {
  readonly #reader: Reader;
  readonly #catalog: Catalog;
  readonly #homeSubscription: () => string;
  readonly #children: ReadonlyMap<string | undefined, readonly KindSummary[]>;
  readonly #offers = new Map<string, Promise<AnnouncedType[]>>();

  constructor(reader: Reader, catalog: Catalog, homeSubscription: () => string) {
    this.#reader = reader;
    this.#catalog = catalog;
    this.#homeSubscription = homeSubscription;
    this.#children = Map.groupBy(catalog.kinds, ({ type }) => parentType(type)?.toLowerCase());
  }

  descriptorOf(id: string): Descriptor | undefined {
    const { type, name } = parseArmId(id);
    const kind = this.#catalog
      .ofType(type)
      .find(({ fixedName = name }) => fixedName.toLowerCase() === name.toLowerCase());
    return kind && this.#catalog.descriptor(kind);
  }

  /** The version to read at, if that takes no request to find out. */
  knownVersion(id: string): string | undefined {
    const { type } = parseArmId(id);
    return (this.descriptorOf(id) ?? this.#catalog.ofType(type)[0])?.apiVersion;
  }

  /** The versions that Azure has, the best first. A child that is not announced has its parent's. */
  async offeredVersions(id: string): Promise<readonly string[]> {
    const offers = await this.#offersAround(id);
    for (let type: string | undefined = parseArmId(id).type; type; type = parentType(type)) {
      const { versions = [] } = offers.find((offer) => sameType(offer.type, type)) ?? {};
      if (versions.length > 0) return versions;
    }
    return [];
  }

  /** A catalogue has all of a type's children that can be written. What providers announce includes much that cannot. */
  async childrenOf(id: string): Promise<readonly Sought[]> {
    const { type } = parseArmId(id);
    const known = this.#children.get(type.toLowerCase()) ?? [];
    if (this.#catalog.ofType(type).length > 0) return known;
    const offers = await this.#offersAround(id);
    const announced = offers.flatMap(({ type: child, versions: [apiVersion] }) =>
      apiVersion && sameType(parentType(child), type) ? [{ type: child, apiVersion, isGuess: true }] : [],
    );
    return [...known, ...announced.filter((child) => !known.some((kind) => sameType(kind.type, child.type)))];
  }

  #offersAround(id: string): Promise<AnnouncedType[]> {
    const { type, subscriptionId = this.#homeSubscription() } = parseArmId(id);
    const [namespace = ''] = type.split('/');
    const key = `${subscriptionId}/${namespace}`.toLowerCase();
    const offers = this.#offers.get(key) ?? this.#reader.announcedTypes(subscriptionId, namespace);
    this.#offers.set(key, offers);
    return offers;
  }
}
