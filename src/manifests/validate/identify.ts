import { quoted } from '../../identifiers/names.js';
import { listSome } from '../../json/text.js';
import { groupOf } from '../../kube/objects.js';
import { API_VERSION, ARM_RESOURCE } from '../../provider/api.js';
import type { TargetKind } from '../../runtime/inputs.js';
import type { Finding } from './finding.js';
import type { Kind } from './kinds.js';
import { closest, didYouMean, distance } from './suggest.js';

const MAX_GROUP_LENGTH = 253;
const ROOT = groupOf(API_VERSION);
/** Ours, but not the provider's. */
const COMPOSE = 'compose.arm.crossplane.io';

/**
 * Whether an object is meant for this provider, even if misspelt. Skipping it would pass a file that cannot be applied.
 * Other providers' groups come within two characters of ours, as `aws.m.crossplane.io` does.
 */
export function isMeantForUs({ apiVersion, kind }: TargetKind): boolean {
  const group = groupOf(apiVersion).slice(-MAX_GROUP_LENGTH).trim().toLowerCase();
  if (kind === ARM_RESOURCE.kind) return true;
  if (group === COMPOSE) return false;
  const labels = group.split('.');
  const [, domain] = /(?:^|\.)(?:arm|armature)\.(?:m\.)?(.+)$/.exec(group) ?? [];
  if (domain !== undefined && distance(domain, 'crossplane.io') <= 3) return true;
  return distance(labels.slice(-ROOT.split('.').length).join('.'), ROOT) <= 1;
}

/** Says which of `apiVersion` and `kind` is at fault, for a pair that `kinds` lacks. */
export function unknownKind(kinds: readonly Kind[], { apiVersion, kind }: TargetKind): Finding[] {
  const versions = new Set(kinds.map((each) => each.apiVersion));
  const homes = kinds.filter((each) => each.kind === kind).map((each) => each.apiVersion);
  const served = versions.has(apiVersion)
    ? apiVersion
    : closestVersion(apiVersion, homes.length > 0 ? homes : versions);
  const siblings = kinds.filter((each) => each.apiVersion === served).map((each) => each.kind);
  const cause = versions.has(apiVersion)
    ? `${apiVersion} has no kind ${quoted(kind)}`
    : `the provider does not serve ${quoted(apiVersion)}`;

  if (homes.length > 0) {
    const guess = served !== undefined && homes.includes(served) ? served : listSome(homes, 5);
    return [{ path: ['apiVersion'], cause, next: `did you mean ${guess.includes(',') ? 'one of ' : ''}${guess}?` }];
  }
  const otherwise = `use an ${ARM_RESOURCE.kind} for a type that has no kind, or --catalog for kinds of your own`;
  const version = { path: ['apiVersion'], cause, next: didYouMean(served) ?? otherwise };
  if (served === undefined) return [version];

  const guess = closest(kind, siblings) ?? siblings.find((each) => overlaps(each, kind));
  const next = didYouMean(guess) ?? `it has ${listSome(siblings)}; ${otherwise}`;
  return [
    ...(served === apiVersion ? [] : [version]),
    { path: ['kind'], cause: `${served} has no kind ${quoted(kind)}`, next },
  ];
}

/** All our groups end alike, so only the service tells them apart. */
function closestVersion(apiVersion: string, versions: Iterable<string>): string | undefined {
  const serviceOf = (version: string): string => version.split('.')[0] ?? '';
  const byService = new Map([...versions].map((version) => [serviceOf(version), version]));
  return byService.get(closest(serviceOf(apiVersion), byService.keys()) ?? '');
}

/** Other tools name the same thing `Account` or `KeyVault`. */
function overlaps(kind: string, given: string): boolean {
  return kind.endsWith(given) || given.endsWith(kind);
}
