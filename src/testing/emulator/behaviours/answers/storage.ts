import { lineage } from '../../address.js';
import { objectAt, textAt, valueAt, withValue, type Json } from '../../json.js';
import type { Rewrite, Row } from '../behaviour.js';
import {
  at,
  drops,
  fills,
  fillsEach,
  inProperties,
  maps,
  now,
  sets,
  since,
  spells,
  stamps,
  when,
} from '../rewrites.js';

const ACCOUNT = 'Microsoft.Storage/storageAccounts';
const ENCRYPTED = { keyType: 'Account', enabled: true };
const ACCOUNT_SKU: Rewrite = sets((_service, { address, find }) => ({
  sku: find(lineage(address)[3]?.id)?.['sku'] ?? { name: 'Standard_LRS', tier: 'Standard' },
}));
const SECONDARY = { secondaryLocation: 'northeurope', statusOfSecondary: 'available' };
const METADATA = 'properties.metadata';
const MODIFIED = sets(() => ({ lastModifiedTime: now() }));

export const STORAGE: readonly Row[] = [
  {
    type: ACCOUNT,
    rewrites: [
      spells('kind', 'Storage StorageV2 BlobStorage BlockBlobStorage FileStorage'),
      fills(({ location }) => ({ properties: { primaryLocation: location, statusOfPrimary: 'available' } })),
      when(({ kind }) => kind === 'Storage' || kind === 'FileStorage', drops('properties.accessTier')),
      when(
        ({ kind }) => kind === 'StorageV2',
        at(
          'properties.primaryEndpoints',
          fills((endpoints) => ({
            dfs: textAt(endpoints, 'blob')?.replace('.blob.', '.dfs.'),
            web: textAt(endpoints, 'blob')?.replace(/(\.z\d+)?\.blob\./, '.z6.web.'),
          })),
        ),
      ),
      when(({ sku }) => /GZ?RS$/.test(textAt(sku, 'name') ?? ''), inProperties(fills(SECONDARY))),
      when(({ sku }) => /_RA/.test(textAt(sku, 'name') ?? ''), inProperties(sets(secondaryEndpoints))),
      inProperties(
        since('2024-01-01', fills({ allowCrossTenantReplication: false })),
        fills({ privateEndpointConnections: [], encryption: { services: { file: ENCRYPTED, blob: ENCRYPTED } } }),
        stamps(
          'keyCreationTime.key1 keyCreationTime.key2 encryption.services.file.lastEnabledTime encryption.services.blob.lastEnabledTime',
        ),
        since('2025-06-01', fills({ allowCrossTenantDelegationSas: false })),
        at('encryption.keyvaultproperties', stamps('lastKeyRotationTimestamp'), fills(keyInUse)),
        since('2023-01-01', fills({ networkAcls: { ipv6Rules: [] } })),
      ),
    ],
  },
  {
    type: `${ACCOUNT}/blobServices`,
    rewrites: [
      ACCOUNT_SKU,
      inProperties(
        since('2022-01-01', fills({ deleteRetentionPolicy: { allowPermanentDelete: false } })),
        at(
          'cors.corsRules',
          maps('exposedHeaders', (headers) => (JSON.stringify(headers) === '[]' ? [''] : headers)),
        ),
      ),
    ],
  },
  {
    type: `${ACCOUNT}/blobServices/containers`,
    rewrites: [
      inProperties(
        MODIFIED,
        fills({
          defaultEncryptionScope: '$account-encryption-key',
          denyEncryptionScopeOverride: false,
          deleted: false,
          remainingRetentionDays: 0,
          leaseStatus: 'Unlocked',
          leaseState: 'Available',
          legalHold: { hasLegalHold: false, tags: [] },
        }),
      ),
    ],
  },
  {
    type: `${ACCOUNT}/fileServices`,
    rewrites: [
      ACCOUNT_SKU,
      inProperties(
        fills({
          protocolSettings: { smb: {} },
          cors: { corsRules: [] },
          shareDeleteRetentionPolicy: { enabled: true, days: 7 },
        }),
      ),
    ],
  },
  {
    type: `${ACCOUNT}/fileServices/shares`,
    etag: 'strong',
    rewrites: [
      // Even a PATCH replaces its metadata whole.
      (share, { request }) => withValue(share, METADATA, valueAt(request.body, METADATA) ?? valueAt(share, METADATA)),
      inProperties(MODIFIED, fills({ leaseStatus: 'unlocked', leaseState: 'available', signedIdentifiers: [] })),
    ],
  },
  {
    type: `${ACCOUNT}/managementPolicies`,
    shown: (policy) => ({ ...policy, name: 'DefaultManagementPolicy' }),
    rewrites: [inProperties(MODIFIED, at('policy.rules', fillsEach('enabled', true)))],
  },
  {
    type: `${ACCOUNT}/tableServices/tables`,
    rewrites: [inProperties(fills((_table, { address }) => ({ signedIdentifiers: [], tableName: address.name })))],
  },
];

/** Files cannot be read in the second region. */
function secondaryEndpoints(account: Json): Json {
  const endpoints = Object.entries(objectAt(account, 'primaryEndpoints')).flatMap(([service, url]) =>
    service !== 'file' && typeof url === 'string' ? [[service, url.replace('.', '-secondary.')]] : [],
  );
  return { secondaryEndpoints: Object.fromEntries(endpoints) };
}

function keyInUse({ keyvaulturi, keyname, keyversion }: Json): Json {
  return {
    currentVersionedKeyIdentifier: [keyvaulturi, 'keys', keyname, keyversion || '0'.repeat(32)].join('/'),
    currentVersionedKeyExpirationTimestamp: new Date(0).toISOString(),
  };
}
