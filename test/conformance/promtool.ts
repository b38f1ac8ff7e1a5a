/** Runs Prometheus's own rule tester over scrapes of a real provider. */
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cacheFolder, publish } from '../../src/testing/programs/cache.js';
import { onPath, run } from '../../src/testing/programs/index.js';
import { temporaryFolder } from '../runtime/library/support.js';

const { env } = process;

/** Values by series. */
export type Scrape = ReadonlyMap<string, number>;

export function parseScrape(text: string): Scrape {
  return new Map([...text.matchAll(/^([^#\s].*) (\S+)$/gm)].map(([, series, value]) => [series!, Number(value)]));
}

export const canHavePromtool = ['promtool', 'apt-get'].some((name) => onPath(name, env));

/** Takes the one program out of Debian's package, since installing that would start a server. conda-forge's lacks it. */
async function findPromtool(): Promise<string> {
  const entry = join(cacheFolder(env), 'promtool');
  const program = onPath('promtool', env) ?? join(entry, 'usr/bin/promtool');
  const script = `cd "$0" && apt-get download -qq prometheus &&
    dpkg-deb --fsys-tarfile prometheus_*.deb | tar --extract ./usr/bin/promtool && rm prometheus_*.deb`;
  const isThere = () => existsSync(program);
  if (!isThere())
    await publish(entry, isThere, async (folder) => {
      await run('sh', ['-c', script, folder], { env });
    });
  return program;
}

/** As if each five minutes went like the time between the two scrapes, for 13 hours. */
export function asSeries(before: Scrape, after: Scrape) {
  return [...after]
    .filter(([series]) =>
      /^(armature_|crossplane_managed_resource_(exists|ready|synced)|workqueue_|process_(cpu|res))/.test(series),
    )
    .map(([series, value]) => {
      const growth = /^\w+_total\b/.test(series) ? value - (before.get(series) ?? 0) : 0;
      return { series, values: `${value.toFixed(3)}+${growth.toFixed(3)}x160` };
    });
}

/** Each expression must have a result at the end of its series, or must have none. Rejects with promtool's words. */
export async function testRules(rules: string, cases: { series: object[]; present?: string[]; absent?: string[] }[]) {
  const check = (expr: string, samples: object[]) => ({ expr, eval_time: '13h', exp_samples: samples });
  const tests = cases.map(({ series, present = [], absent = [] }) => ({
    interval: '5m',
    input_series: series,
    promql_expr_test: [
      ...present.map((expr) => check(`count(${expr}) > bool 0`, [{ labels: '{}', value: 1 }])),
      ...absent.map((expr) => check(expr, [])),
    ],
  }));
  const file = join(temporaryFolder(), 'tests.yaml');
  writeFileSync(file, JSON.stringify({ rule_files: [rules], evaluation_interval: '5m', tests }));
  return run(await findPromtool(), ['test', 'rules', file], { env });
}
