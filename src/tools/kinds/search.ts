import pluralize from 'pluralize';
import type { Catalog } from '../../azure/catalog/catalog.js';
import type { KindSummary } from '../../azure/catalog/descriptor.js';
import { crdNameOf } from '../../kube/objects.js';
import { GROUP, typeOf } from '../../provider/api.js';
import { isDefaultKind } from '../../provider/kinds/default-kinds.js';
import { kindOfAso } from '../../serializers/aso/kinds.js';
import { SYNONYMS } from './synonyms.js';

export interface Found {
  /** The best first. */
  readonly kinds: readonly KindSummary[];
  /** The query is a name of each, and does not merely resemble one. */
  readonly exact: boolean;
}

const MOST = 10;
/** The share of a query's letters that a kind must account for. */
const LEAST = 0.5;

/** By our name, the ARM type, or the name in Azure Service Operator, provider-upjet-azure or Terraform. */
export function searchKinds(catalog: Catalog, query: string): Found {
  const named = kindsNamed(catalog, query);
  if (named.length > 0) return { kinds: named, exact: true };

  const [name = '', group = ''] = /^(\w+)\.(\w+)\.azure\.(?:m\.)?upbound\.io$/.exec(query)?.slice(1) ?? [query];
  // upjet's kinds leave out what their group says, or repeat it.
  const readings = [name, ...(group ? [`${group} ${name}`] : [])].map((text) =>
    wordsOf(SYNONYMS.reduce((rest, [theirs, ours]) => rest.replace(theirs, ours), spaced(text))),
  );
  const scored = catalog.kinds.map((kind) => {
    const score = Math.max(...readings.map((words) => scoreOf(kind, words)));
    return { kind, score: score > 0 && kind.service === group ? score + 1 : score };
  });
  const best = scored.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score);
  return { kinds: best.slice(0, MOST).map(({ kind }) => kind), exact: false };
}

function kindsNamed(catalog: Catalog, query: string): KindSummary[] {
  const [, asoKind, asoGroup] = /^(\w+)\.(.+\.azure\.com)$/.exec(query) ?? [];
  if (asoKind && asoGroup) return [kindOfAso(catalog, asoGroup, asoKind) ?? []].flat();
  const wanted = query.replace(/@.*/s, '').toLowerCase();
  return catalog.kinds.filter((each) => {
    const { service, kind, type } = each;
    const names = [type, crdNameOf(typeOf(each)), `${kind}.${service}`, `${kind}.${service}.${GROUP}`];
    return names.some((name) => name.toLowerCase() === wanted);
  });
}

/** Chiefly how much of the query the kind explains, and then how much of the kind the query does. */
function scoreOf(summary: KindSummary, words: readonly string[]): number {
  const { service, kind } = summary;
  const [own = [], namespace = [], ...segments] = partsOf(summary);
  const found = words.filter((word) => [own, namespace, ...segments].some((part) => has(part, word)));
  const explained = found.join('').length / words.join('').length;
  if (!(explained >= LEAST)) return 0;
  const covered = (part: readonly string[] = []): number => {
    const left = found.filter((word) => has(part, word)).reduce((rest, word) => rest.replace(word, ''), part.join(''));
    return 1 - left.length / part.join('').length;
  };
  const last = Math.max(covered(own), covered(segments.at(-1)));
  const context = covered(namespace) + covered(segments.flat());
  return 6 * explained + 2 * last + context / 2 + (isDefaultKind(service, kind) ? 0.3 : 0);
}

/** Tools break words in different places, as in `eventhub` and `EventHub`. A short one would be found anywhere. */
function has(part: readonly string[], word: string): boolean {
  return word.length > 3 ? part.join('').includes(word) : part.includes(word) || part.join('').endsWith(word);
}

function spaced(text: string): string {
  return text
    .replace(/(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/g, ' ')
    .replace(/[^a-z\d]+/gi, ' ')
    .trim()
    .toLowerCase();
}

function wordsOf(text: string): string[] {
  return (text.match(/\S+/g) ?? []).map((word) => (word.length > 3 ? pluralize.singular(word) : word));
}

const knownWords = new Map<string, string[]>();

/** The words of a kind's name, of its namespace, and of each segment of its type. Most recur in many kinds. */
function partsOf({ kind, type }: KindSummary): string[][] {
  return [kind, ...type.replace(/^microsoft\./i, '').split('/')].map((text) => {
    const words = knownWords.get(text) ?? wordsOf(spaced(text));
    knownWords.set(text, words);
    return words;
  });
}
