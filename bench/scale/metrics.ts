/** The sum of a Prometheus metric over the series whose labels pass. Throws if the page lacks the metric. */
export function total(page: string, metric: string, passes: (labels: string) => boolean = () => true): number {
  const series = [...page.matchAll(new RegExp(`^${metric}(\\{.*\\})? (\\S+)$`, 'gm'))];
  if (series.length === 0) throw new Error(`The metric ${metric} is not served.`);
  return series.reduce((sum, [, labels = '', value]) => sum + (passes(labels) ? Number(value) : 0), 0);
}

export interface Footprint {
  readonly cpuSeconds: number;
  readonly residentMb: number;
}

export function footprintIn(page: string): Footprint {
  return {
    cpuSeconds: total(page, 'process_cpu_seconds_total'),
    residentMb: total(page, 'process_resident_memory_bytes') / 1e6,
  };
}

/** All that a provider has the right to write, but for Leases: no election is run, and the API server renews its own. */
const PROVIDERS = /group="[^"]*crossplane\.io"|resource="(secrets|configmaps|events)"/;

/** From the API server's own count, so a write that is refused or changes nothing is there too. */
export function kubernetesRequestsIn(page: string): { reads: number; writes: number } {
  const of = (verbs: RegExp): number =>
    total(page, 'apiserver_request_total', (labels) => PROVIDERS.test(labels) && verbs.test(labels));
  return { reads: of(/verb="(GET|LIST)"/), writes: of(/verb="(POST|PUT|PATCH|APPLY|DELETE|DELETECOLLECTION)"/) };
}
