/** Turns the objects of Azure Service Operator (ASO) v2 into managed resources that adopt the same Azure resources. */
import { catalogInUse, type Catalog } from '../../azure/catalog/catalog.js';
import { textIn } from '../../json/access.js';
import type { JsonObject } from '../../json/value.js';
import { upjetKindOf } from '../../manifests/upjet.js';
import { AsoError } from '../../serializers/aso/error.js';
import { armVersionOf } from '../../serializers/aso/kinds.js';
import { readAso } from '../../serializers/aso/read.js';
import { Documents } from './documents.js';
import type { ConversionFinding, Warn } from './finding.js';
import { toManifest } from './manifest.js';
import { Namespace, type Subject } from './namespace.js';
import { withScalarsTyped } from './scalars.js';

export interface Conversion {
  /** In the order of the input, each with its position there. An object that is not ASO's is itself. */
  readonly manifests: readonly { readonly index: number; readonly object: JsonObject }[];
  /** In the same order. */
  readonly findings: readonly ConversionFinding[];
}

/** The kinds that ASO manages without ARM. Their version is not a date. */
const BEYOND_ARM = /^(dbformysql|dbforpostgresql|sql|entra)\.azure\.com$/;

/** Other operators have groups under `azure.com` too, but no dates for versions. */
export function isAso(object: JsonObject): boolean {
  const [group = '', version = ''] = textIn(object, 'apiVersion').split('/');
  return BEYOND_ARM.test(group) || (group.endsWith('.azure.com') && armVersionOf(version) !== undefined);
}

/** Converts objects together, since how one is named depends on the others. A bad object never stops the rest. */
export function convertAll(objects: readonly JsonObject[], catalog: Catalog = catalogInUse()): Conversion {
  const findings: ConversionFinding[] = [];
  const converted = new Map<number, JsonObject | undefined>();
  function attempt<T>(index: number, step: (warn: Warn) => T): T | undefined {
    try {
      return step((path, cause, next) => findings.push({ index, severity: 'warning', path, cause, next }));
    } catch (error) {
      if (!(error instanceof AsoError)) throw error;
      findings.push({ index, severity: 'error', path: error.path, cause: error.problem, next: error.next });
      return undefined;
    }
  }

  const byNamespace = Map.groupBy(objects.entries(), ([, object]) => namespaceOf(object));
  for (const members of byNamespace.values()) {
    const documents = new Documents(members.map(([, object]) => object));
    const subjects = members.flatMap(([index, object]): (Subject & { index: number })[] => {
      if (upjetKindOf(object)) {
        const [cause, next] = ["this is provider-upjet-azure's, not ASO's", 'translate it with armature migrate'];
        findings.push({ index, severity: 'error', path: ['apiVersion'], cause, next });
        return [];
      }
      converted.set(index, isAso(object) ? undefined : object);
      if (!isAso(object)) return [];
      const resource = attempt(index, (warn) =>
        withScalarsTyped(
          readAso(object, catalog, (name) => documents.configMap(name)),
          warn,
        ),
      );
      return resource ? [{ index, object, resource }] : [];
    });
    const namespace = new Namespace(subjects, documents, catalog);
    for (const subject of subjects) {
      const manifest = attempt(subject.index, (warn) => toManifest(subject, namespace, warn));
      converted.set(subject.index, manifest);
    }
  }

  const manifests = [...converted].flatMap(([index, object]) => (object ? [{ index, object }] : []));
  return { manifests: manifests.sort(byIndex), findings: findings.sort(byIndex) };
}

/** A Namespace goes with its contents, for which it can set the reconcile policy. */
function namespaceOf(object: JsonObject): string {
  const isNamespace = object.apiVersion === 'v1' && object.kind === 'Namespace';
  return textIn(object, 'metadata', isNamespace ? 'name' : 'namespace') || 'default';
}

function byIndex(a: { readonly index: number }, b: { readonly index: number }): number {
  return a.index - b.index;
}
