import { refusal } from '../http.js';
import { isObject, listAt, mergePatch, objectAt, sameText, textAt, without, withValue, type Json } from '../json.js';
import { hostOf, PROXY, type Behaviour, type Deletion, type Part, type Row } from './behaviour.js';

const SITE = 'Microsoft.Web/sites';
const SLOT = `${SITE}/slots`;
const POLICIES = 'basicPublishingCredentialsPolicies';
const CONFIG = 'properties.siteConfig';
const SUBNET = 'properties.virtualNetworkSubnetId';
const PLAN = 'properties.serverFarmId';

/** Only a POST shows these. */
const SECRET = { appSettings: null, connectionStrings: null, metadata: null };

/** All that the site's own GET shows of its configuration. The rest reads as null. */
const SHOWN_BY_SITE = {
  numberOfWorkers: 1,
  linuxFxVersion: '',
  acrUseManagedIdentityCreds: false,
  alwaysOn: false,
  http20Enabled: false,
  functionAppScaleLimit: 0,
  minimumElasticInstanceCount: 0,
};

const SHOWN_IF_SET = ['clusteringEnabled', 'webJobsEnabled'];

const CONFIG_DEFAULTS = {
  ...without(SHOWN_BY_SITE, ['functionAppScaleLimit']),
  appCommandLine: '',
  autoHealEnabled: false,
  detailedErrorLoggingEnabled: false,
  ftpsState: 'FtpsOnly',
  httpLoggingEnabled: false,
  loadBalancing: 'LeastRequests',
  managedPipelineMode: 'Integrated',
  minTlsVersion: '1.2',
  netFrameworkVersion: 'v4.0',
  remoteDebuggingEnabled: false,
  requestTracingEnabled: false,
  scmMinTlsVersion: '1.2',
  scmType: 'None',
  use32BitWorkerProcess: true,
  vnetRouteAllEnabled: false,
  webSocketsEnabled: false,
};

/** It ends every list of restrictions that has a rule. */
const DENY_ALL = {
  ipAddress: 'Any',
  action: 'Deny',
  priority: 2 ** 31 - 1,
  name: 'Deny all',
  description: 'Deny all access',
};

const LOG_LEVEL = 'applicationLogs.fileSystem.level';
const NO_LOGS = {
  applicationLogs: { azureBlobStorage: { level: 'Off' }, azureTableStorage: { level: 'Off' } },
  httpLogs: { azureBlobStorage: { enabled: false, retentionInDays: 3 } },
};

const PARTS: Readonly<Record<string, Part>> = {
  'config/web': {
    verbs: ['GET', 'PUT', 'PATCH'],
    read: (site) => ({ ...objectAt(site, CONFIG), ...SECRET }),
    // Either verb keeps what it leaves out, or sends as null.
    write: (site, sent) => withValue(site, CONFIG, settled(mergePatch(objectAt(site, CONFIG), mergePatch({}, sent)))),
  },
  'config/appsettings': namedValues('appSettings'),
  'config/metadata': namedValues('metadata'),
  'config/connectionstrings': dictionary(
    'connectionStrings',
    ({ connectionString, type }) => ({ value: connectionString, type }),
    (sent) => {
      if (isObject(sent) && sent['type']) return { connectionString: sent['value'], type: sent['type'] };
      throw refusal(400, 'BadRequest', 'A connection string needs a value and a type.');
    },
  ),
  // It is there, without a subnet, for a site that has joined no network.
  'networkconfig/virtualnetwork': {
    verbs: ['GET', 'PUT', 'PATCH', 'DELETE'],
    read: (site) => ({ subnetResourceId: textAt(site, SUBNET) ?? null, swiftSupported: true }),
    write: (site, { subnetResourceId }) => withValue(site, SUBNET, subnetResourceId ?? undefined),
  },
  'config/backup': { ...readByPost('backup', { enabled: false }), verbs: ['PUT', 'POST', 'DELETE'] },
  'config/authsettings': readByPost('authsettings', { enabled: false }),
  'config/logs': {
    verbs: ['GET', 'PUT'],
    read: (site) => mergePatch(NO_LOGS, objectAt(site, 'settings.logs')),
    write(site, sent) {
      const level = textAt(sent, LOG_LEVEL)?.replace(/^./, (first) => first.toUpperCase());
      return withValue(site, 'settings.logs', withValue(mergePatch({}, sent), LOG_LEVEL, level));
    },
  },
  'config/slotconfignames': {
    ...readByPost('slotConfigNames', { connectionStringNames: [], appSettingNames: [], azureStorageConfigNames: [] }),
    verbs: ['GET', 'PUT'],
    namedAsOwner: true,
  },
  'config/publishingcredentials': { ...readByPost('publishingcredentials', {}), verbs: ['POST'] },
  'config/azurestorageaccounts': readByPost('azurestorageaccounts', {}),
  'config/pushsettings': readByPost('pushsettings', { isPushEnabled: false }),
};

const APP: Partial<Behaviour> = {
  create: { status: 200 },
  state: { path: 'properties.state', settled: 'Running' },
  location: 'display',
  defaults: { properties: { siteConfig: CONFIG_DEFAULTS } },
  merged: [CONFIG],
  withheld: ['settings'],
  shown(site) {
    const config = Object.entries({ ...SHOWN_BY_SITE, ...objectAt(site, CONFIG), ...SECRET });
    return withValue(
      site,
      CONFIG,
      Object.fromEntries(
        config.map(([key, value]) => [key, key in SHOWN_BY_SITE || SHOWN_IF_SET.includes(key) ? value : null]),
      ),
    );
  },
  parts: PARTS,
  comesWith: ['ftp', 'scm'].map((name) => [POLICIES, name, { properties: { allow: true } }]),
  deletesToo: emptyPlan,
};

export const WEB: readonly Row[] = [
  {
    type: SITE,
    ...APP,
    names: { pattern: /^[a-z0-9][a-z0-9-]{0,58}[a-z0-9]$/i, code: 'BadRequest' },
    nameTaken: 'Conflict',
    assigned: ({ address }) => ({ 'properties.defaultHostName': hostOf(address, 'azurewebsites.net') }),
  },
  {
    type: SLOT,
    ...APP,
    assigned: ({ address }) => ({
      'properties.defaultHostName': `${address.parent?.name.toLowerCase()}-${hostOf(address, 'azurewebsites.net')}`,
    }),
    overruled: (slot, { address, find }) => ({ [PLAN]: textAt(slot, PLAN) ?? textAt(find(address.parent?.id), PLAN) }),
  },
  ...[SITE, SLOT].flatMap((app): Row[] => [
    { type: `${app}/${POLICIES}`, ...PROXY, builtIn: true, patch: 'none' },
    { type: `${app}/config`, ...PROXY, location: 'inherited', create: { status: 200 }, undeletable: true },
  ]),
];

/** What a write of `config/web` leaves. */
function settled(config: Json): Json {
  const restrictions = ['ipSecurityRestrictions', 'scmIpSecurityRestrictions'].flatMap((list) => {
    const rules = listAt(config, list).filter(({ priority }) => priority !== DENY_ALL.priority);
    return rules.length > 0 ? [[list, [...rules, DENY_ALL]] as const] : [];
  });
  return {
    remoteDebuggingVersion: 'VS2022',
    ...config,
    ...Object.fromEntries(restrictions),
    ...(isObject(config['cors']) && { cors: { supportCredentials: false, ...config['cors'] } }),
  };
}

function emptyPlan({ stored, call, all }: Deletion): string | undefined {
  if (sameText(call.query.get('deleteEmptyServerFarm') ?? '', 'false')) return undefined;
  const plan = textAt(stored, PLAN);
  return [...all(SITE), ...all(SLOT)].some((app) => sameText(textAt(app, PLAN), plan)) ? undefined : plan;
}

function namedValues(list: string): Part {
  return dictionary(
    list,
    ({ value }) => value,
    (value) => ({ value }),
  );
}

/** A list in `siteConfig` that is also an object by name, which a PUT replaces whole. */
function dictionary(list: string, toValue: (element: Json) => unknown, toElement: (value: unknown) => Json): Part {
  const path = `${CONFIG}.${list}`;
  return {
    verbs: ['PUT', 'POST'],
    read: (site) => Object.fromEntries(listAt(site, path).map((each) => [String(each['name']), toValue(each)])),
    write: (site, sent) =>
      withValue(
        site,
        path,
        Object.entries(sent).map(([name, value]) => ({ name, ...toElement(value) })),
      ),
  };
}

function readByPost(name: string, defaults: Json): Part {
  return {
    verbs: ['PUT', 'POST'],
    read: (site) => ({ ...defaults, ...objectAt(site, `settings.${name}`) }),
    write: (site, sent) => withValue(site, `settings.${name}`, mergePatch({}, sent)),
  };
}
