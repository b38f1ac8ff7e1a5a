import { hostOf, PROXY, type Row } from './behaviour.js';

const SITE = 'Microsoft.Web/sites';
const POLICIES = 'basicPublishingCredentialsPolicies';

export const WEB: readonly Row[] = [
  {
    type: SITE,
    create: { status: 200 },
    state: { path: 'properties.state', settled: 'Running' },
    location: 'display',
    names: { pattern: /^[a-z0-9][a-z0-9-]{0,58}[a-z0-9]$/i, code: 'BadRequest' },
    nameTaken: 'Conflict',
    assigned: ({ address }) => ({ 'properties.defaultHostName': hostOf(address, 'azurewebsites.net') }),
    withheld: ['properties.siteConfig.appSettings'],
    comesWith: ['ftp', 'scm'].map((name) => [POLICIES, name, { properties: { allow: true } }]),
  },
  { type: `${SITE}/${POLICIES}`, ...PROXY, builtIn: true },
];
