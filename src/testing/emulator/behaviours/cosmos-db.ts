import { isDeepStrictEqual } from 'node:util';
import { listAt, mergePatch, objectAt, without, type Json } from '../json.js';
import type { Row, Write } from './behaviour.js';
import { refuses } from './rules.js';

const type = 'Microsoft.DocumentDB/databaseAccounts';
const REGIONS = 'properties.locations';

export const COSMOS_DB: readonly Row[] = [
  // So only a PATCH with null takes an identity away.
  { type, merged: ['properties', 'identity'] },
  {
    type,
    ...refuses(
      'InvalidIdentityValues',
      'An identity may be null only in a PATCH.',
      ({ request: { method, body } }) =>
        method === 'PUT' && Object.values(objectAt(body, 'identity.userAssignedIdentities')).includes(null),
    ),
  },
  {
    type,
    ...refuses('BadRequest', 'Cannot update locations and other properties at the same time.', changesRegionsAndMore),
  },
  {
    type,
    ...refuses(
      'BadRequest',
      'The account is in a failed provisioning state because the previous attempt to create it was not successful. Please delete the previous instance before attempting to recreate this account.',
      ({ createFailed }) => createFailed,
    ),
  },
];

function changesRegionsAndMore({ sent, previous }: Write): boolean {
  if (!previous || listAt(sent, REGIONS).length === listAt(previous, REGIONS).length) return false;
  const others = (account: Json): Json =>
    without(objectAt(account, 'properties'), ['locations', 'provisioningState', 'createMode', 'apiProperties']);
  return !isDeepStrictEqual(
    mergePatch({}, others(previous)),
    mergePatch({}, mergePatch(others(previous), others(sent))),
  );
}
