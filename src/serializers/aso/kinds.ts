/** What the `apiVersion` and `kind` of an Azure Service Operator (ASO) object mean in ARM's terms. */
import type { Catalog } from '../../azure/catalog/catalog.js';
import type { KindSummary } from '../../azure/catalog/descriptor.js';

const GROUP = /^(.+)\.azure\.com$/;
const VERSION = /^v(?:1api|1beta|1alpha1api)?(\d{4})(\d\d)(\d\d)([a-z]*?)(?:storage)?$/;

/** The kinds that ASO names after only a part of a segment, each as the rule would name it. */
const IRREGULAR = new Map([
  ['CassandraDataCenter', 'CassandraClustersDataCenter'],
  ['WebApplicationFirewallPolicy', 'ApplicationGatewayWebApplicationFirewallPolicy'],
]);

/** The ARM API version in a CRD's version: `v1api20240301`, `v20250301preview`, `v1api20240301storage`. */
export function armVersionOf(version: string): string | undefined {
  return VERSION.exec(version)?.slice(1).filter(Boolean).join('-');
}

/**
 * ASO names a kind by joining the segments of its type, each in the singular or the plural, and may leave out the first
 * few. Where several types fit, it means the one of which least is left out.
 */
export function kindOfAso(catalog: Catalog, group: string, kind: string): KindSummary | undefined {
  const service = GROUP.exec(group)?.[1];
  const name = IRREGULAR.get(kind) ?? kind;
  const fits = catalog.kinds
    .filter((summary) => summary.service === service)
    .map((summary) => ({ summary, omitted: omittedSegments(summary.type, name) }))
    .filter(({ omitted }) => omitted >= 0)
    .sort((a, b) => a.omitted - b.omitted);
  return fits[0]?.omitted === fits[1]?.omitted ? undefined : fits[0]?.summary;
}

/** -1 where the name does not fit the type at all. DNS record sets, such as `dnsZones/A`, add `Record`. */
function omittedSegments(type: string, name: string): number {
  const words = type.split('/').slice(1).map(inEitherNumber);
  return words.findIndex((_, from) => new RegExp(`^${words.slice(from).join('')}(?:Record)?$`, 'i').test(name));
}

function inEitherNumber(segment: string): string {
  return segment.replace(/(ie|e)?s$/, (ending) => ({ ies: '(?:ies|y)', es: '(?:es?)?' })[ending] ?? 's?');
}
