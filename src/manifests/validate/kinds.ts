import type { Catalog } from '../../azure/catalog/catalog.js';
import type { Descriptor, KindSummary } from '../../azure/catalog/descriptor.js';
import { getAt } from '../../json/access.js';
import type { JsonObject } from '../../json/value.js';
import { API_VERSION, BASE_KINDS, typeOf } from '../../provider/api.js';
import { baseCrds, kindCrd } from '../../provider/crds.js';
import { closed, schemaOf, type Schema } from '../../runtime/crds/strict.js';
import { METADATA } from './metadata.js';

export interface Kind {
  readonly apiVersion: string;
  readonly kind: string;
  /** Its objects are managed resources, and not configs. */
  readonly managed: boolean;
  /** Made on the first call, so a kind that no manifest has costs nothing. */
  readonly rules: () => Rules;
}

export interface Rules {
  readonly schema: Schema;
  /** Only a generated kind has one. */
  readonly descriptor: Descriptor | undefined;
}

/** Every kind that the provider serves with this catalogue. */
export function kindsOf(catalog: Catalog): Kind[] {
  function rulesOf(crd: JsonObject, descriptor?: Descriptor): Rules {
    const { properties, required = [], ...rest } = schemaOf(crd);
    // A CRD leaves metadata to the API server, and an apply leaves status alone.
    const whole = { ...properties, metadata: METADATA, status: {} };
    const schema = closed({ ...rest, properties: whole, required: ['metadata', ...required] });
    return { schema, descriptor };
  }
  function base(crd: JsonObject): Kind {
    const kind = getAt(crd, ['spec', 'names', 'kind']) as string;
    return {
      apiVersion: API_VERSION,
      kind,
      managed: BASE_KINDS.some((each) => each.kind === kind),
      rules: once(() => rulesOf(crd)),
    };
  }
  function generated(summary: KindSummary): Kind {
    const rules = once(() => rulesOf(kindCrd(summary, catalog), catalog.descriptor(summary)));
    return { ...typeOf(summary), managed: true, rules };
  }

  return [...baseCrds().map(base), ...catalog.kinds.map(generated)];
}

function once<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => (made ??= make());
}
