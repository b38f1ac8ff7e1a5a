/** The objects that make `App` an API of a cluster that has Crossplane. */
import type { Catalog } from '../../azure/catalog/catalog.js';
import type { JsonObject } from '../../json/value.js';
import { crdNameOf, groupOf } from '../../kube/objects.js';
import { ARM_RESOURCE, typeOf } from '../../provider/api.js';
import { defaultKinds } from '../../provider/kinds/default-kinds.js';
import { APP } from '../api.js';
import { APP_SPEC } from '../document.js';
import { APP_STATUS } from './status.js';

const API = 'apiextensions.crossplane.io';
const NAME = crdNameOf(APP);

/** Entries' inputs are kept unchecked, so that the schema is the same for any modules. The function checks them. */
export function appDefinition(): JsonObject {
  // Otherwise an API server could drop a misspelt `resources`, and leave an App that asks for everything to be deleted.
  const spec = { ...APP_SPEC, required: [...(APP_SPEC.required ?? []), 'resources'] };
  const schema = {
    type: 'object',
    description: "An application's parts in Azure, and which uses which.",
    properties: { spec, status: APP_STATUS },
  };
  return {
    apiVersion: `${API}/v2`,
    kind: 'CompositeResourceDefinition',
    metadata: { name: NAME },
    spec: {
      scope: 'Namespaced',
      group: groupOf(APP.apiVersion),
      names: { kind: APP.kind, plural: APP.plural },
      defaultCompositionRef: { name: NAME },
      versions: [
        {
          name: APP.apiVersion.split('/')[1],
          served: true,
          referenceable: true,
          additionalPrinterColumns: [{ name: 'RESOURCES', type: 'string', jsonPath: '.status.readyResources' }],
          schema: { openAPIV3Schema: schema as unknown as JsonObject },
        },
      ],
    },
  };
}

/** `functionName` is that of the cluster's `Function` object. */
export function appComposition(functionName: string): JsonObject {
  return {
    apiVersion: `${API}/v1`,
    kind: 'Composition',
    metadata: { name: NAME },
    spec: {
      compositeTypeRef: { apiVersion: APP.apiVersion, kind: APP.kind },
      mode: 'Pipeline',
      pipeline: [{ step: 'compose', functionRef: { name: functionName } }],
    },
  };
}

/** Activates the kinds that modules' code names. Running it would show only those that one App's inputs lead to. */
export function appActivation(code: string, catalog: Catalog): JsonObject {
  const named = new Set(code.match(/(?<=['"`])[a-z\d]+\/[A-Z]\w*(?=['"`])/g));
  const kinds = defaultKinds(catalog).filter(({ service, kind }) => named.has(`${service}/${kind}`));
  return {
    apiVersion: `${API}/v1alpha1`,
    kind: 'ManagedResourceActivationPolicy',
    metadata: { name: NAME },
    spec: { activate: [ARM_RESOURCE, ...kinds.map(typeOf)].map(crdNameOf) },
  };
}
