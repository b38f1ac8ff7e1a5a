import { isDeepStrictEqual } from 'node:util';
import { listAt, textAt, valueAt, type Json } from '../../json.js';
import { regionOf } from '../../locations.js';
import { PROXY, rowsFor, type Context, type Rewrite, type Row } from '../behaviour.js';
import {
  at,
  drops,
  dropsEmpty,
  fills,
  fillsEach,
  fillsIfNew,
  inPreview,
  inProperties,
  inTurn,
  mapsText,
  onCreate,
  onUpdate,
  sets,
  since,
  spells,
  split,
  when,
} from '../rewrites.js';
import { DROPS_NO_IDENTITY, NO_IDENTITY, RESPELLS_IDENTITIES } from './common.js';

const TELEMETRY = ['traces', 'logs', 'metrics'].map((signal) => `${signal}Configuration`);
const CERTIFICATE = {
  subjectName: 'CN=example.com',
  thumbprint: '0'.repeat(40),
  expirationDate: '2099-01-01T00:00:00',
};

const IDENTITY = inTurn(
  RESPELLS_IDENTITIES,
  mapsText('identity.type', (type) => type.replace(/,(?! )/, ', ')),
);

const EVENT_STREAM = fills((resource, { address }) => ({
  properties: { eventStreamEndpoint: `https://${regionOf(resource)}.azurecontainerapps.dev${address.id}/eventstream` },
}));

function inContainers(...rewrites: readonly Rewrite[]): Rewrite {
  return at('properties.template', at('containers', ...rewrites), at('initContainers', ...rewrites));
}

export const APPS: readonly Row[] = [
  {
    type: 'Microsoft.App/managedEnvironments',
    withheld: split(`customDomainConfiguration.certificateValue customDomainConfiguration.certificatePassword
      appInsightsConfiguration.connectionString openTelemetryConfiguration.destinationsConfiguration.dataDogConfiguration.key`).map(
      (path) => `properties.${path}`,
    ),
    rewrites: [
      IDENTITY,
      DROPS_NO_IDENTITY,
      EVENT_STREAM,
      fills(infrastructureGroup),
      inProperties(
        // The back door makes one as the portal does.
        onCreate(
          when(
            (_environment, { request }) => !request.method,
            fills({ workloadProfiles: [{ name: 'Consumption', workloadProfileType: 'Consumption' }] }),
          ),
        ),
        fills((_environment, { address }) => ({
          appLogsConfiguration: {},
          customDomainConfiguration: { customDomainVerificationId: address.subscriptionId },
          daprConfiguration: { version: '1.13.6' },
          kedaConfiguration: { version: '2.16.1' },
          peerAuthentication: { mtls: { enabled: false } },
        })),
        since('2024-02-02', fills({ peerTrafficConfiguration: { encryption: { enabled: false } } })),
        inPreview(onUpdate(fillsIfNew({ publicNetworkAccess: 'Enabled' }))),
        at(
          'appLogsConfiguration',
          when(({ destination }) => destination !== 'log-analytics', drops('logAnalyticsConfiguration')),
        ),
        at(
          'customDomainConfiguration',
          when(
            ({ certificateValue, certificateKeyVaultProperties }) => certificateValue ?? certificateKeyVaultProperties,
            fills(CERTIFICATE),
          ),
        ),
        at(
          'openTelemetryConfiguration',
          fills({ includeSystemTelemetry: false }),
          dropsEmpty(TELEMETRY.map((signal) => `${signal}.destinations ${signal}`).join(' ')),
          at('destinationsConfiguration.otlpConfigurations', at('headers', drops('value'))),
        ),
      ),
    ],
  },
  ...rowsFor(
    { App: 'containerApps jobs' },
    {
      rewrites: [
        NO_IDENTITY,
        IDENTITY,
        EVENT_STREAM,
        inContainers(
          fills({ resources: { cpu: 0.5, memory: '1Gi' } }),
          mapsText('resources.cpu', Number),
          mapsText('resources.memory', (size) => size.replace('.0Gi', 'Gi')),
          inPreview(fills({ imageType: 'ContainerImage' })),
        ),
        inProperties(
          when(hasProfiles, fills({ workloadProfileName: 'Consumption' })),
          at('configuration.registries', fillsEach('username passwordSecretRef identity', '')),
        ),
      ],
    },
  ),
  {
    type: 'Microsoft.App/containerApps',
    rewrites: [
      inContainers(at('resources', sets(scratchSpace))),
      inProperties(
        dropsEmpty('configuration.secrets template.scale.rules'),
        spells('configuration.activeRevisionsMode', 'Single Multiple'),
        at(
          'configuration.ingress',
          mapsText('targetPort', Number),
          spells('transport', 'Auto Http Http2 Tcp'),
          fills({
            external: false,
            transport: 'Auto',
            exposedPort: 0,
            traffic: [{ weight: 100, latestRevision: true }],
          }),
        ),
        at(
          'template',
          fills({ revisionSuffix: '', scale: { maxReplicas: 10 } }),
          since('2025-01-01', fills({ scale: { cooldownPeriod: 300, pollingInterval: 30 } })),
          at('serviceBinds', fills({ clientType: 'none' })),
        ),
        onCreate(fills({ configuration: { maxInactiveRevisions: 100 } })),
        since('2025-01-01', fills({ configuration: { identitySettings: [] } })),
        inPreview(fillsIfNew({ patchingMode: 'Automatic', configuration: { identitySettings: [] } })),
        fills((_app, { address }) => ({
          customDomainVerificationId: address.subscriptionId,
          delegatedIdentities: [],
          outboundIpAddresses: ['198.51.100.1'],
          runningStatus: 'Running',
        })),
        sets(latestRevision),
      ),
    ],
  },
  {
    type: 'Microsoft.App/jobs',
    rewrites: [
      inContainers(
        drops('resources.ephemeralStorage'),
        inPreview(onCreate(sets({ resources: { ephemeralStorage: '' } }))),
      ),
      at(
        'properties.configuration',
        spells('triggerType', 'Manual Event Schedule'),
        since('2023-11-01', at('secrets', dropsEmpty('keyVaultUrl identity'))),
        at('eventTriggerConfig.scale', fills({ pollingInterval: 30 }), onCreate(at('rules', dropsEmpty('auth')))),
        inPreview(fills({ identitySettings: [] })),
      ),
    ],
  },
  ...rowsFor({ App: 'containerApps/authConfigs managedEnvironments/storages' }, PROXY),
  { type: 'Microsoft.App/managedEnvironments/storages', withheld: ['properties.azureFile.accountKey'] },
  {
    type: 'Microsoft.App/containerApps/authConfigs',
    rewrites: [
      inProperties(
        fills({ login: { preserveUrlFragmentsForLogins: false } }),
        at(
          'identityProviders.azureActiveDirectory',
          fills({ isAutoProvisioned: false, validation: { defaultAuthorizationPolicy: { allowedApplications: [] } } }),
        ),
      ),
    ],
  },
];

function hasProfiles({ environmentId }: Json, { find }: Context): boolean {
  return listAt(find(String(environmentId)), 'properties.workloadProfiles').length > 0;
}

/** An environment with profiles keeps what it puts into a network in a group of its own. */
function infrastructureGroup(environment: Json, { address }: Context): Json {
  const inNetwork = valueAt(environment, 'properties.vnetConfiguration.infrastructureSubnetId');
  if (!inNetwork || listAt(environment, 'properties.workloadProfiles').length === 0) return {};
  const infrastructureResourceGroup = `ME_${address.name}_${address.parent?.name}_${regionOf(environment)}`;
  return { properties: { infrastructureResourceGroup } };
}

/** It goes by the cores, whatever was sent. */
function scratchSpace({ cpu }: Json): Json {
  const gibibytes = [1, 2, 4].find((size) => Number(cpu) <= size / 4) ?? 8;
  return { ephemeralStorage: `${gibibytes}Gi` };
}

/** A change of the template makes a revision. */
function latestRevision(app: Json, { address, previous }: Context): Json {
  const had = textAt(previous, 'latestRevisionName');
  const serial = String(Number(/--(\d+)$/.exec(had ?? '')?.[1] ?? 0) + 1).padStart(7, '0');
  const isSame = had !== undefined && isDeepStrictEqual(app['template'], previous?.['template']);
  const name = isSame ? had : `${address.name}--${textAt(app, 'template.revisionSuffix') || serial}`;
  const host = textAt(app, 'configuration.ingress.fqdn')?.replace(/^[^.]+/, name);
  return { latestRevisionName: name, latestReadyRevisionName: name, latestRevisionFqdn: host ?? '' };
}
