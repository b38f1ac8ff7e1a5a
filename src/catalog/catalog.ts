import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { decodeText } from '../json/text.js';
import type { Descriptions, Descriptor, KindSummary } from './descriptor.js';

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
    return (this.#kinds ??= readJson(join(this.#folder, 'index.json')) as KindSummary[]);
  }

  /** The kinds of a bare ARM type: one, or one for each fixed name, or none. */
  ofType(type: string): readonly KindSummary[] {
    this.#byType ??= Map.groupBy(this.kinds, (kind) => kind.type.toLowerCase());
    return this.#byType.get(type.toLowerCase()) ?? [];
  }

  descriptor({ service, kind }: KindSummary): Descriptor {
    const file = join(this.#folder, service, `${kind}.json`);
    const descriptor = this.#descriptors.get(file) ?? (readJson(file) as Descriptor);
    this.#descriptors.set(file, descriptor);
    return descriptor;
  }

  /** Azure's prose is not committed. It is there only once it has been extracted from the schemas. */
  descriptions({ service, kind }: KindSummary): Descriptions | undefined {
    const file = join(this.#descriptionsFolder, service, `${kind}.json`);
    return existsSync(file) ? (readJson(file) as Descriptions) : undefined;
  }
}

/** The kinds that come with Armature. */
export const CATALOG: Catalog = new Catalog(inPackage('generated'), inPackage('descriptions'));

function inPackage(folder: string): string {
  return fileURLToPath(new URL(`../../${folder}`, import.meta.url));
}

function readJson(file: string): unknown {
  return JSON.parse(decodeText(readFileSync(file)));
}
