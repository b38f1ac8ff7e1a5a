/** What the two APIs of Cosmos DB have in common. */
import type { Context } from '../modules/module.js';
import type { Resource } from '../modules/resource.js';

export const COSMOS_NAME = {
  type: 'string',
  pattern: '^[A-Za-z0-9_][A-Za-z0-9_-]{0,62}$',
  description: 'Up to 63 letters, digits, _ and -.',
} as const;

export const DATABASE_INPUT = {
  ...COSMOS_NAME,
  default: 'app',
  description: 'The name of the database: up to 63 letters, digits, _ and -.',
} as const;

export const ACCOUNT_INPUTS = {
  zoneRedundant: { type: 'boolean', description: 'Keep copies in several zones. It cannot change later.' },
  backupDays: {
    type: 'integer',
    enum: [7, 30],
    description: 'For how many days it can be restored to any moment. Continuous backup cannot be turned off later.',
  },
} as const;

export const EXISTING_ACCOUNT = {
  kind: 'documentdb/DatabaseAccount',
  type: 'Microsoft.DocumentDB/databaseAccounts',
  inputs: ['database'],
} as const;

/** Serverless, in the App's one region. */
export function cosmosAccount(
  { add, azureName, placement, inputs }: Context<{ readonly zoneRedundant?: boolean; readonly backupDays?: number }>,
  prefix: string,
  capabilities: readonly string[] = [],
): Resource<'documentdb/DatabaseAccount'> {
  return add('documentdb/DatabaseAccount', 'account', {
    name: azureName({ prefix, maxLength: 44 }),
    holdsData: true,
    forProvider: {
      ...placement,
      properties: {
        databaseAccountOfferType: 'Standard',
        locations: [{ locationName: placement.location, failoverPriority: 0, isZoneRedundant: inputs.zoneRedundant }],
        backupPolicy: inputs.backupDays
          ? { type: 'Continuous', continuousModeProperties: { tier: `Continuous${inputs.backupDays}Days` } }
          : undefined,
        capabilities: [...capabilities, 'EnableServerless'].map((name) => ({ name })),
        minimalTlsVersion: 'Tls12',
      },
    },
  });
}
