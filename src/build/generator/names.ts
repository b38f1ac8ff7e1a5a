import { createHash } from 'node:crypto';
import pluralize from 'pluralize';
import type { KindSummary } from '../../azure/catalog/descriptor.js';
import { overridesFor } from '../../azure/catalog/overrides.js';
import { COMPOUND_WORDS } from './vocabulary.js';
import { identityOf, type Resource } from './model.js';

export type Name = Pick<KindSummary, 'service' | 'kind' | 'plural'>;
type Unnamed = Pick<Resource, 'type' | 'fixedName'>;

/** Kubernetes wants `{kind}List` to be a DNS label. */
const LONGEST_KIND = 63 - 'List'.length;

// Words that only look plural, and words whose Latin forms nobody in this field uses.
for (const word of [/redis$/i, /dns$/i, /data$/i, /^(https|tls|kubernetes|cors|sas|os|cosmos|analytics|ops)$/i]) {
  pluralize.addUncountableRule(word);
}
pluralize.addIrregularRule('cache', 'caches');
pluralize.addIrregularRule('schema', 'schemas');
pluralize.addIrregularRule('sku', 'skus');
pluralize.addIrregularRule('index', 'indexes');

export function serviceOf(type: string): string {
  const [namespace = ''] = type.toLowerCase().split('/');
  return namespace.replace(/^microsoft\./, '').replace(/[^a-z\d.]+/g, '-');
}

/**
 * Names each resource, by its {@link identityOf}. A published name stays. Otherwise the shallowest type gets the bare
 * name, and types that are equally deep and want the same name both give way to their parents' prefix.
 */
export function nameKinds(resources: readonly Unnamed[], published: readonly KindSummary[]): Map<string, Name> {
  const names = new Map<string, Name>();
  const taken = new Set<string>();
  const assign = (resource: Unnamed, name: Name): void => {
    names.set(identityOf(resource), name);
    for (const claim of claimsOf(name)) taken.add(claim);
  };
  const isFree = (name: Name): boolean => name.kind.length <= LONGEST_KIND && !claimsOf(name).some((c) => taken.has(c));
  const unnamed = (among: readonly Unnamed[]): Unnamed[] => among.filter((one) => !names.has(identityOf(one)));

  // The name of a kind that has gone stays taken: objects of that kind may still exist.
  for (const { service, kind, plural, ...resource } of published) assign(resource, { service, kind, plural });

  for (const resource of resources) {
    const { kind } = overridesFor(resource.type);
    const chosen = kind === undefined ? undefined : nameOf(resource, [kind]);
    // This may replace a published name, which is for the guard to refuse.
    if (chosen && isFree(chosen)) assign(resource, chosen);
  }

  const ofType = Map.groupBy(resources, ({ type }) => type.toLowerCase());
  const wordsOf = ({ type, fixedName = '' }: Unnamed): string[] => {
    const words = type.split('/').slice(1).map(singular);
    const isShared = (ofType.get(type.toLowerCase())?.length ?? 0) > 1;
    return isShared ? words.with(-1, pascal(fixedName) + words.slice(-1).join('')) : words;
  };
  const byDepth = Map.groupBy(resources, ({ type }) => type.split('/').length);
  for (const [, peers] of [...byDepth].sort(([a], [b]) => a - b)) {
    for (const spell of SPELLINGS) {
      const wishes = unnamed(peers).map((resource) => ({ resource, name: nameOf(resource, spell(wordsOf(resource))) }));
      for (const [wish, rival] of Map.groupBy(wishes, ({ name }) => claimsOf(name)[0]).values()) {
        if (!wish || !isFree(wish.name)) continue;
        // A contested name goes to nobody, or a deeper type would get what its betters could not.
        if (rival) taken.add(`${wish.name.service}/${wish.name.kind.toLowerCase()}`);
        else assign(wish.resource, wish.name);
      }
    }
  }

  for (const resource of unnamed(resources))
    assign(resource, nameOf(resource, withDigest(resource, wordsOf(resource))));
  return names;
}

/** For a type that no spelling sets apart, or that has none short enough. */
function withDigest(resource: Unnamed, segments: readonly string[]): string[] {
  const digest = createHash('sha256').update(identityOf(resource)).digest('hex').slice(0, 6);
  return [
    segments
      .slice(-1)
      .join('')
      .slice(0, LONGEST_KIND - digest.length),
    digest,
  ];
}

/** These say nothing without their parent. */
const VAGUE = /^(Instance|Member|Node|Stage|Version)$/;

/** The segments that a name is made of, in order of preference. The service mostly implies the first segment. */
const SPELLINGS: readonly ((segments: string[]) => string[])[] = [
  (segments) => segments.slice(VAGUE.test(segments.at(-1) ?? '') ? -2 : -1),
  (segments) => (segments.length > 1 ? segments.slice(1) : segments),
  (segments) => segments,
  // For when that is too long.
  (segments) => segments.slice(-2),
  (segments) => [...segments.slice(0, 1), ...segments.slice(1).slice(-1)],
  // For when two types differ only by an `s`, or one's name is another's list.
  (segments) => [...segments, 'Resource'],
];

function nameOf({ type }: Unnamed, words: readonly string[]): Name {
  const kind = words.join('').replace(/^(?=\d)/, 'Resource');
  return { service: serviceOf(type), kind, plural: pluralOf(kind) };
}

/** Every name that a kind's CRD uses up in its group. */
function claimsOf({ service, kind, plural }: Name): string[] {
  return [kind, `${kind}List`, plural].map((name) => `${service}/${name.toLowerCase()}`);
}

function singular(segment: string): string {
  return onLastWord(pascal(segment), (word) => pluralize.singular(word));
}

function pluralOf(kind: string): string {
  const lower = kind.toLowerCase();
  const plural = onLastWord(kind, (word) => pluralize.plural(word)).toLowerCase();
  return plural === lower ? lower + (lower.endsWith('s') ? 'es' : 's') : plural;
}

function onLastWord(name: string, change: (word: string) => string): string {
  return name.replace(/[A-Z][a-z]+$/, change);
}

function pascal(text: string): string {
  const compound = COMPOUND_WORDS.find((word) => word.toLowerCase() === text.toLowerCase());
  return compound ?? text.replace(/(?:^|[^a-z\d]+)([a-z\d]?)/gi, (_, letter: string) => letter.toUpperCase());
}
