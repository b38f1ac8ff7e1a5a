import { fileURLToPath } from 'node:url';
import type { Descriptions, Descriptor, KindSummary } from './descriptor.js';
import { fileOf, readDescriptions, readDescriptor, readIndex } from './files.js';

/** A folder of generated kinds. A descriptor is read when it is first asked for, so a kind that is not used costs nothing. */
export class Catalog {
  readonly #folder: string;
  readonly #descriptionsFolder: string;
  readonly #descriptors = new Map<string, Descriptor>();
  #kinds: readonly KindSummary[] | undefined;
  #byType: ReadonlyMap<string, readonly KindSummary[]> | undefined;

  constructor(folder: string, descriptionsFolder: string) {
    this.#folder = folder;
    this.#descriptionsFolder = descriptionsFolder;
  }

  get kinds(): readonly KindSummary[] {
    return (this.#kinds ??= readIndex(this.#folder));
  }

  /** The kinds of a bare ARM type: one, or one for each fixed name, or none. */
  ofType(type: string): readonly KindSummary[] {
    this.#byType ??= Map.groupBy(this.kinds, (kind) => kind.type.toLowerCase());
    return this.#byType.get(type.toLowerCase()) ?? [];
  }

  /** The types of its children, at any depth. */
  typesBelow(type: string): string[] {
    const prefix = `${type.toLowerCase()}/`;
    return this.kinds.map((kind) => kind.type).filter((each) => each.toLowerCase().startsWith(prefix));
  }

  descriptor(kind: KindSummary): Descriptor {
    const file = fileOf(kind);
    const descriptor = this.#descriptors.get(file) ?? readDescriptor(this.#folder, kind);
    this.#descriptors.set(file, descriptor);
    return descriptor;
  }

  /** Azure's prose is not committed. It is there only once it has been extracted from the schemas. */
  descriptions(kind: KindSummary): Descriptions | undefined {
    return readDescriptions(this.#descriptionsFolder, kind);
  }
}

/** The kinds that come with Armature. */
export const CATALOG: Catalog = new Catalog(inPackage('generated'), inPackage('descriptions'));

let inUse = CATALOG;

/** The catalogue that says what a bare ARM type is like, wherever no kind comes with the question. */
export function catalogInUse(): Catalog {
  return inUse;
}

/** Puts a user's catalogue in place of the built-in one, for the rest of this process. */
export function useCatalog(catalog: Catalog): Catalog {
  return (inUse = catalog);
}

function inPackage(folder: string): string {
  return fileURLToPath(new URL(`../../../${folder}`, import.meta.url));
}
