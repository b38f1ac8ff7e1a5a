/** The built provider as its operators see it: through the change log, the metrics, the alerts and the dashboard. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { configTypes } from '../../src/runtime/configs/config.js';
import { API_VERSION } from '../../src/provider/api.js';
import { inRepository, temporaryFolder } from '../runtime/library/support.js';
import { serveChangeLog } from '../runtime/support/change-log.js';
import { eventually } from '../support/eventually.js';
import { asSeries, canHavePromtool, parseScrape, testRules, type Scrape } from './promtool.js';
import { location, useSandbox } from './rig.js';

const WIDGET = 'Microsoft.Example/widgets@2024-01-01';
const ALERTS = inRepository('monitoring/alerts.yaml');
const socket = join(temporaryFolder(), 'changes.sock');
const rig = useSandbox(['--poll=1h', '--enable-changelogs', `--changelogs-socket-path=${socket}`], {
  kinds: [],
  emulator: { throttle: {} },
});

const alerts: { alert: string }[] = parse(readFileSync(ALERTS, 'utf8')).groups[0].rules;
const panels: { targets: { expr: string }[] }[] = JSON.parse(
  readFileSync(inRepository('monitoring/dashboard.json'), 'utf8'),
).panels;

let start: Scrape, well: Scrape, troubled: Scrape;

test('a repair reaches the change log, and each kind of trouble reaches the metrics', async () => {
  const changeLog = await serveChangeLog(socket);
  const { azure, kube, provider } = rig;
  const shop = await rig.tenant('shop');
  const { metrics: url } = (await provider.logged('Started')) as { metrics: string };
  const scrape = async () => parseScrape(await (await fetch(`${url}/metrics`)).text());
  const scraped = (pattern: RegExp) =>
    eventually(async () => expect([...(await scrape())].map((each) => each.join(' ')).join('\n')).toMatch(pattern));
  const poll = (name: string) =>
    shop.patch(name, { metadata: { annotations: { 'crossplane.io/reconcile-requested-at': crypto.randomUUID() } } });
  const tamper = (name: string) => azure.change(shop.idOf(WIDGET, name), (live) => (live.properties = { size: 2 }));
  const freeze = (isOn: boolean) =>
    kube.patch(configTypes(API_VERSION).cluster, { name: 'default' }, { spec: { freeze: isOn } });

  try {
    start = await scrape();
    for (const name of ['drifting', 'failing']) await shop.create(name, WIDGET, { location, properties: { size: 1 } });
    for (const name of ['drifting', 'failing']) await shop.settled(name);
    await scraped(/^crossplane_managed_resource_synced\{.*\} 2$/m);
    well = await scrape();

    // Each edit of the config wakes its objects, an hour before their next poll.
    tamper('drifting');
    await freeze(true);
    await shop.failing('drifting', 'is frozen');
    await freeze(false);
    await shop.settled('drifting');
    await eventually(() => expect(changeLog.entries).toHaveLength(3));
    expect(changeLog.entries[2]).toMatchObject({
      provider: 'provider-armature',
      name: 'drifting',
      operation: 'UPDATE',
      snapshot: { status: { atProvider: { properties: { size: 2 } } } },
      additionalDetails: {
        reason: 'drift',
        changes: '[{"path":"properties.size","from":2,"to":1}]',
        correlationId: shop.writes().at(-1)?.headers['x-ms-correlation-request-id'],
      },
    });

    tamper('drifting');
    await freeze(true);
    await scraped(/^armature_drifted_fields\{.*object_name="drifting",path="properties.size"\} 1$/m);
    const path = shop.idOf(WIDGET, 'failing');
    azure.inject({ path, reply: { status: 500, body: { error: { code: 'InternalServerError' } } } });
    const headers = { 'retry-after': '50', 'x-ms-ratelimit-remaining-subscription-reads': '0' };
    azure.inject({ path, reply: { status: 429, headers, body: { error: { code: 'SubscriptionRequestsThrottled' } } } });
    await poll('failing');
    await scraped(/^armature_arm_throttled_requests_total\{service="microsoft.example",limit="reads"\} 1$/m);
    await shop.failing('failing', 'SubscriptionRequestsThrottled');
    await poll('failing');
    await scraped(/^workqueue_depth\{name="ArmResource.arm.m.crossplane.io"\} 1$/m);
    troubled = await scrape();
  } finally {
    changeLog.stop();
  }
});

(canHavePromtool ? describe : describe.skip)('promtool', () => {
  test('no alert fires while all is well; on the troubles each does, and each panel has data', async () => {
    const firing = alerts.map(({ alert }) => `ALERTS{alertname="${alert}", alertstate="firing"}`);
    const queries = panels.flatMap(({ targets }) =>
      targets.map(({ expr }) => expr.replaceAll('$job', '.*').replaceAll('$__rate_interval', '20m')),
    );
    const verdict = await testRules(ALERTS, [
      { series: asSeries(start, well), absent: ['ALERTS'] },
      { series: asSeries(well, troubled), present: [...firing, ...queries] },
    ]);
    expect(verdict).toContain('SUCCESS');
  });
});
