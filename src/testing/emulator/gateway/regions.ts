import type { Collection } from '../address.js';
import { CAPABILITIES } from '../behaviours/postgresql.js';
import type { Cloud } from '../cloud.js';
import type { Call, Reply } from '../http.js';
import { compactLocation, DISPLAY_NAMES } from '../locations.js';
import { checkNameAvailability } from '../resources/actions.js';

/** What a subscription says of its regions, and a resource provider of what it offers in one. */
export function serveRegions(cloud: Cloud, call: Call, { parent, namespace, segment }: Collection): Reply | undefined {
  if (namespace !== undefined) return undefined;
  const asked = `${call.method} ${parent.type}/${segment}`.toLowerCase();
  if (/^post [^/]+\/locations\/checknameavailability$/.test(asked)) return checkNameAvailability(cloud.store, call);
  switch (asked) {
    case 'get microsoft.resources/subscriptions/locations': {
      const value = DISPLAY_NAMES.map((displayName) => {
        const name = compactLocation(displayName);
        const metadata = { regionType: 'Physical', regionCategory: 'Recommended' };
        return { id: `${parent.id}/locations/${name}`, name, type: 'Region', displayName, metadata };
      });
      return { status: 200, body: { value } };
    }
    case 'get microsoft.dbforpostgresql/locations/capabilities':
    case 'get microsoft.dbforpostgresql/flexibleservers/capabilities':
      return { status: 200, body: { value: [CAPABILITIES] } };
    default:
      return undefined;
  }
}
