import { Catalog } from '../catalog/catalog.js';
import type { Descriptor, KindSummary } from '../catalog/descriptor.js';
import type { ExternalClient, Provider } from '../index.js';
import { azureProvider, type Hook } from './provider.js';

export interface AzureProviderOptions {
  /** The API group of the configs and of `ArmResource`. A generated kind is in `<service>.<group>`. */
  readonly group: string;
  /** Of the package and the Lease. The default is `provider-` and the first word of the group. */
  readonly name?: string;
  /** The descriptors that the modules of `armature generate` export. */
  readonly kinds: readonly KindSummary[];
  /** By the name of a kind. */
  readonly hooks?: Readonly<Record<string, Hook<object>>>;
}

/** A provider with the Azure provider's client, configs and rules, for kinds of your own. */
export function createAzureProvider({
  group,
  name,
  kinds,
  hooks = {},
}: AzureProviderOptions): Provider<ExternalClient> {
  const partial = kinds.find((kind) => !('fields' in kind));
  if (partial)
    throw new Error(`${partial.kind} has no fields; import it from its service's index.js, not from index.json`);
  const byKind = new Map(Object.entries(hooks));
  const stray = [...byKind.keys()].find((hooked) => !kinds.some(({ kind }) => kind === hooked));
  if (stray) throw new Error(`there is a hook for ${stray}, which is not among kinds; add it, or correct the name`);
  const catalog = new ImportedCatalog(kinds);
  return azureProvider({ catalog, identity: { group, name }, hookFor: ({ kind }) => byKind.get(kind) });
}

/** Descriptors that the program has imported. A bundler takes these along, which it would not do for a folder. */
class ImportedCatalog extends Catalog {
  readonly #kinds: readonly KindSummary[];

  constructor(kinds: readonly KindSummary[]) {
    super('', '');
    this.#kinds = kinds;
  }

  override get kinds(): readonly KindSummary[] {
    return this.#kinds;
  }

  override descriptor(kind: KindSummary): Descriptor {
    return kind as Descriptor;
  }

  override descriptions(): undefined {
    return undefined;
  }
}
