import { expect, test } from '@jest/globals';
import { HERE, refusal, startAzure } from './support/azure.js';

const SITE = 'Microsoft.Web/sites';
const setting = (name: string, value: string) => ({ name, value });
const database = (name: string, connectionString: string) => ({ name, connectionString, type: 'PostgreSQL' });
const having = (siteConfig: object) => ({ ...HERE, properties: { siteConfig } }) as never;

/** A site of ours, to which a pipeline has added a setting and a connection string. */
async function sharedSite() {
  const azure = await startAzure();
  const own = {
    minTlsVersion: '1.3',
    appSettings: [setting('MODE', 'a')],
    connectionStrings: [database('Own', 'one')],
  };
  const site = await azure.settled(SITE, having(own));
  const config = () => azure.emulator.stored(site.id)?.properties.siteConfig;
  const change = (edit: (live: ReturnType<typeof config>) => unknown) =>
    azure.emulator.change(site.id, ({ properties }) => edit(properties.siteConfig));
  change((live) => {
    live.appSettings.push(setting('BUILD', 'marker-theirs'));
    live.connectionStrings.push(database('Theirs', 'marker-theirs'));
  });
  return { azure, site, own, change, config };
}

test("others' settings cause no write, and their values are neither shown nor stored", async () => {
  const { azure, site } = await sharedSite();
  const writes = azure.writes().length;
  await site.runFor(180);
  expect(azure.writes()).toHaveLength(writes);
  expect(JSON.stringify([site.passes, site.saved])).not.toContain('marker');
});

test('a change in the portal to the configuration, a setting or a connection string is repaired', async () => {
  const { site, change, config } = await sharedSite();
  change((live) => {
    live.minTlsVersion = '1.0';
    live.appSettings[0].value = 'b';
    live.connectionStrings[0].connectionString = 'two';
  });
  await site.settle();
  expect(config()).toMatchObject({
    minTlsVersion: '1.3',
    appSettings: [setting('MODE', 'a'), setting('BUILD', 'marker-theirs')],
    connectionStrings: [database('Own', 'one'), database('Theirs', 'marker-theirs')],
  });
});

test('a setting that leaves the spec goes, and no other', async () => {
  const { site, own, config } = await sharedSite();
  await site.with({ body: having({ ...own, appSettings: [setting('NEW', 'c')] }) }).settle();
  expect(config().appSettings).toEqual([setting('NEW', 'c'), setting('BUILD', 'marker-theirs')]);
});

test.each([{}, { updateMode: 'Replace' }, { via: 'Deployment' }] as const)(
  'an edit of the site under %j wipes nothing',
  async (arm) => {
    const { site, config } = await sharedSite();
    const { appSettings, connectionStrings } = config();
    await site.with({ arm }).set('properties.httpsOnly', true).settle();
    expect(config()).toMatchObject({ appSettings, connectionStrings });
  },
);

test('settings that cannot be read are listed as unverified, and are not written', async () => {
  const { azure, site, own, config } = await sharedSite();
  azure.emulator.deny({ action: '*/list/action' });
  expect(JSON.stringify(await site.settle())).toMatch(/"unverified\w*":\[[^\]]*siteConfig\.appSettings/);
  const edited = site.with({ body: having({ ...own, appSettings: [setting('MODE', 'b')] }) });
  expect(await edited.error()).toContain('would lose what others have');
  expect(config().appSettings).toHaveLength(2);
});

test('an edit of settings that cannot be read is not lost beside another, and can be undone', async () => {
  const { azure, site, own } = await sharedSite();
  azure.emulator.deny({ action: '*/list/action' });
  await site.settle();
  site.with({ body: having({ ...own, appSettings: [setting('MODE', 'b')] }) }).set('tags.team', 'a');
  expect((await site.runFor(120)).at(-1)?.error).toContain('would lose what others have');
  await site
    .with({ body: having(own) })
    .set('tags.team', 'a')
    .settle();
  expect(azure.emulator.get(site.id)?.tags).toEqual({ team: 'a' });
});

test('storage mounts that cannot be read are not written', async () => {
  const { azure, site } = await sharedSite();
  azure.emulator.inject({
    path: /azurestorageaccounts\/list$/,
    times: Infinity,
    ...refusal(403, 'AuthorizationFailed'),
  });
  site.set('properties.siteConfig.azureStorageAccounts', { logs: { shareName: 'logs' } });
  expect((await site.runFor(120)).at(-1)?.error).toContain('would lose what others have');
});

test('a setting that the spec has twice wipes nothing', async () => {
  const { site, own, config } = await sharedSite();
  site.with({ body: having({ ...own, appSettings: [setting('MODE', 'a'), setting('MODE', 'b')] }) });
  const passes = await site.runFor(120);
  expect(config().appSettings).toContainEqual(setting('BUILD', 'marker-theirs'));
  expect(passes.at(-1)?.error).toContain('same name');
});

test.each([{}, { updateMode: 'Replace' }, { via: 'Deployment' }] as const)(
  'the last setting to leave the spec under %j goes',
  async (arm) => {
    const { site, own, config } = await sharedSite();
    await site.with({ arm, body: having({ ...own, appSettings: undefined }) }).runFor(300);
    expect(config().appSettings).toEqual([setting('BUILD', 'marker-theirs')]);
  },
);

test('a site whose spec has no configuration costs one GET', async () => {
  const azure = await startAzure();
  const site = await azure.settled(SITE);
  const before = azure.emulator.requests.length;
  await site.pass();
  expect(azure.emulator.requests.slice(before).map(({ path }) => path)).toEqual([site.id]);
});
