import { refusal } from '../http.js';
import { isObject, listAt, objectAt, textAt, valueAt, withValue, type Json } from '../json.js';
import { rowsFor, type Row } from './behaviour.js';

const DESTINATION = 'properties.destination.properties';
const API_KEY = 'properties.apiKey';
const REDIS = 'properties.redisConfiguration';

/** Secrets that read back as a placeholder. A write stores what it is sent, so sending that back destroys them. */
export const MASKS: readonly Row[] = [
  ...rowsFor(
    { EventGrid: 'eventSubscriptions systemTopics/eventSubscriptions topics/eventSubscriptions' },
    { shown: maskDestination, actions: { getFullUrl: { run: (subscription) => ({ result: fullUrl(subscription) }) } } },
  ),
  { type: 'Microsoft.Cache/Redis', merged: [REDIS], shown: maskBackupKeys },
  {
    // Not an Azure type, so no client can know its mask by name.
    type: 'Microsoft.Example/connectors',
    kept: [API_KEY],
    shown: (connector) => withValue(connector, API_KEY, textAt(connector, API_KEY)?.slice(0, 3).padEnd(12, '*')),
  },
];

function maskDestination(subscription: Json): Json {
  const headers = listAt(subscription, `${DESTINATION}.deliveryAttributeMappings`).map((header) =>
    valueAt(header, 'properties.isSecret') === true ? withValue(header, 'properties.value', 'Hidden') : header,
  );
  const url = textAt(subscription, `${DESTINATION}.endpointUrl`);
  const masked = {
    ...objectAt(subscription, DESTINATION),
    ...(headers.length > 0 && { deliveryAttributeMappings: headers }),
    ...(url !== undefined && { endpointUrl: null, endpointBaseUrl: url.split('?')[0] }),
  };
  return isObject(valueAt(subscription, DESTINATION)) ? withValue(subscription, DESTINATION, masked) : subscription;
}

function fullUrl(subscription: Json): Json {
  const endpointUrl = textAt(subscription, `${DESTINATION}.endpointUrl`);
  if (endpointUrl === undefined) throw refusal(400, 'InvalidRequest', 'The destination is not a webhook.');
  return { endpointUrl };
}

function maskBackupKeys(cache: Json): Json {
  return Object.keys(objectAt(cache, REDIS))
    .filter((name) => name.includes('storage-connection-string'))
    .map((name) => `${REDIS}.${name}`)
    .reduce(
      (shown, path) =>
        withValue(shown, path, textAt(shown, path)?.replace(/AccountKey=[^;]*/, 'AccountKey=[key hidden]')),
      cache,
    );
}
