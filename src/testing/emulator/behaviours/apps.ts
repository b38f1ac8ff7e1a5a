import { randomBytes, randomInt } from 'node:crypto';
import { refusal } from '../http.js';
import { listAt, textAt, valueAt, type Json } from '../json.js';
import { regionOf } from '../locations.js';
import { BY_LOCATION, BY_STATUS, type Context, type Row, type Write } from './behaviour.js';

const SECRETS = 'properties.configuration.secrets';
const PROFILES = 'properties.workloadProfiles';
const CONSUMPTION = { name: 'Consumption', workloadProfileType: 'Consumption' };

export const APPS: readonly Row[] = [
  {
    type: 'Microsoft.App/managedEnvironments',
    create: { ...BY_STATUS, state: 'Waiting' },
    update: { ...BY_STATUS, state: 'Updating' },
    delete: { ...BY_LOCATION, state: 'ScheduledForDelete' },
    location: 'display',
    whenBusy: { answer: 'conflict', code: 'ManagedEnvironmentOperationInProgress' },
    references: ['properties.vnetConfiguration.infrastructureSubnetId'],
    defaults: { properties: { zoneRedundant: false } },
    assigned: (_context, body) => ({
      'properties.defaultDomain': `env-${randomBytes(4).toString('hex')}.${regionOf(body)}.azurecontainerapps.io`,
      'properties.staticIp': `198.51.100.${randomInt(1, 255)}`,
    }),
    overruled(body) {
      // The Azure CLI spells this member with a capital, and the service reads it all the same.
      const profiles = listAt(body, PROFILES).map(({ Name, ...others }) => ({ name: Name, ...others }));
      if (profiles.length === 0) return {};
      return {
        [PROFILES]: profiles.some(({ name }) => name === CONSUMPTION.name) ? profiles : [...profiles, CONSUMPTION],
      };
    },
    withheld: ['properties.appLogsConfiguration.logAnalyticsConfiguration.sharedKey'],
  },
  {
    type: 'Microsoft.App/containerApps',
    create: { ...BY_STATUS, state: 'InProgress' },
    update: { ...BY_STATUS, state: 'InProgress' },
    delete: BY_LOCATION,
    location: 'display',
    spellId: (id) => id.replace(/\/containerApps\//i, '/containerapps/'),
    names: { pattern: /^(?=.{2,32}$)[a-z](-?[a-z0-9])+$/, code: 'ContainerAppInvalidName' },
    whenBusy: { answer: 'conflict', code: 'ContainerAppOperationInProgress' },
    check: checkApp,
    defaults: { properties: { configuration: { activeRevisionsMode: 'Single' } } },
    overruled: (app, context) => ({ ...placeApp(app, context), ...tidySecrets(app) }),
    withheldInLists: { [SECRETS]: 'value' },
    actions: { listSecrets: { run: (app) => ({ result: { value: listAt(app, SECRETS) } }) } },
  },
];

function checkApp({ sent, find }: Write): void {
  const environment = find(environmentOf(sent));
  if (!environment) throw refusal(404, 'ManagedEnvironmentNotFound', 'The environment was not found.');
  if (textAt(environment, 'properties.provisioningState') !== 'Succeeded') {
    throw refusal(400, 'ManagedEnvironmentNotProvisioned', 'The environment is not provisioned.');
  }
  // So the body of a GET cannot be sent back as it is.
  const empty = listAt(sent, SECRETS).find(({ value, keyVaultUrl }) => !value && !keyVaultUrl);
  if (empty) {
    throw refusal(400, 'ContainerAppSecretInvalid', `Secret '${textAt(empty, 'name')}' needs a value or a vault URL.`);
  }
}

function placeApp(app: Json, { address, find, previous }: Context): Json {
  const environment = environmentOf(app);
  const ingress = valueAt(app, 'properties.configuration.ingress');
  const label = valueAt(ingress, 'external') === true ? address.name : `${address.name}.internal`;
  const had = textAt(previous, 'properties.configuration.ingress.fqdn')?.replace(/^[^.]+\.(internal\.)?/, '');
  const domain = had ?? textAt(find(environment), 'properties.defaultDomain');
  return {
    'properties.environmentId': environment,
    'properties.managedEnvironmentId': environment,
    'properties.configuration.ingress.fqdn': ingress === undefined ? undefined : `${label}.${domain}`,
  };
}

/** Clients send `keyVaultUrl: ""` beside a value. If that came back, azurerm would take the secret for a vault's. */
function tidySecrets(app: Json): Json {
  const secrets = listAt(app, SECRETS).map((secret) => Object.entries(secret).filter(([, value]) => value !== ''));
  return secrets.length === 0 ? {} : { [SECRETS]: secrets.map((members) => Object.fromEntries(members)) };
}

function environmentOf(app: Json): string | undefined {
  return textAt(app, 'properties.environmentId') ?? textAt(app, 'properties.managedEnvironmentId');
}
