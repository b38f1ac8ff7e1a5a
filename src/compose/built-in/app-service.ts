import { defineModule } from '../modules/module.js';
import { text } from '../modules/values.js';
import { HOST_INPUTS, pullFromRegistry, withHostVariables, workspace } from './hosting.js';
import { privateEndpoint, subnet, SUBNETS } from './network.js';

const DEFAULT_RUNTIME = 'NODE|22-lts';

export const appService = defineModule({
  type: 'host.appservice',
  description: 'A Linux web app on App Service, with a plan of its own',
  inputs: {
    type: 'object',
    properties: {
      runtime: {
        type: 'string',
        pattern: '^[A-Za-z]+\\|\\S+$',
        description: `The stack that runs its code, such as PYTHON|3.13. Without this or an image it is ${DEFAULT_RUNTIME}.`,
      },
      image: { type: 'string', minLength: 1, description: 'An image to run, in place of a runtime.' },
      command: { type: 'string', description: 'The command that starts it.' },
      port: {
        type: 'integer',
        minimum: 1,
        maximum: 65535,
        default: 8080,
        description: 'The port on which it serves HTTP.',
      },
      ingress: {
        type: 'string',
        enum: ['internal', 'external', 'none'],
        description: "Who can call it: the App's network, the internet, or nobody. The default is external.",
      },
      sku: {
        type: 'string',
        pattern: '^[BSP][0-9][A-Za-z0-9]*$',
        default: 'B1',
        description: 'The size of its plan, such as P0v3. Free and shared plans cannot join a network.',
      },
      ...HOST_INPUTS,
    },
  },
  existing: { kind: 'web/Site', type: 'Microsoft.Web/sites' },

  create(context) {
    const { add, azureName, placement } = context;
    const { runtime, image, command, sku, ingress } = context.inputs;
    if (runtime && image) context.refuse('runtime', 'an image brings its own runtime', 'remove runtime or image');
    const identity = context.identity();
    const pulls = pullFromRegistry(context) !== undefined;
    const plan = add('web/ServerFarm', 'plan', {
      name: azureName({ prefix: 'plan', maxLength: 40 }),
      forProvider: { ...placement, kind: 'linux', sku: { name: sku }, properties: { reserved: true } },
    });
    const site = add('web/Site', 'site', {
      // Azure makes a host ID of the first 32 characters.
      name: azureName({ prefix: 'app', maxLength: 32 }),
      // The kind says whether it runs a container, so it is the pipeline's too.
      ignoreChanges: (image ?? runtime) ? undefined : ['kind', 'properties.siteConfig.linuxFxVersion'],
      forProvider: {
        ...placement,
        kind: image ? 'app,linux,container' : 'app,linux',
        identity: { type: 'UserAssigned', userAssignedIdentitiesRefs: [identity] },
        properties: {
          serverFarmIdRef: plan,
          httpsOnly: true,
          publicNetworkAccess: ingress && (ingress === 'external' ? 'Enabled' : 'Disabled'),
          keyVaultReferenceIdentityRef: identity,
          virtualNetworkSubnetIdRef: subnet(context, SUBNETS.appService),
          siteConfig: {
            linuxFxVersion: image ? `DOCKER|${image}` : (runtime ?? DEFAULT_RUNTIME),
            appCommandLine: command,
            alwaysOn: true,
            ftpsState: 'Disabled',
            minTlsVersion: '1.2',
            ...(pulls && {
              acrUseManagedIdentityCreds: true,
              acrUserManagedIdentityID: identity.field('properties.clientId'),
            }),
          },
        },
      },
    });
    if (ingress === 'internal')
      privateEndpoint(context, site, { group: 'sites', zone: 'privatelink.azurewebsites.net' });
    const closed = { forProvider: { parentIdRef: site, properties: { allow: false } } };
    add('web/FtpBasicPublishingCredentialsPolicy', 'ftp-passwords', closed);
    add('web/ScmBasicPublishingCredentialsPolicy', 'scm-passwords', closed);
    add('insights/DiagnosticSetting', 'logs', {
      name: 'logs',
      forProvider: {
        parentIdRef: site,
        properties: {
          workspaceIdRef: workspace(context),
          logs: ['AppServiceConsoleLogs', 'AppServiceHTTPLogs'].map((category) => ({ category, enabled: true })),
        },
      },
    });
    return site;
  },

  configure(site, variables, context) {
    const { image, port } = context.inputs;
    const appSettings = withHostVariables(context, variables, image ? { WEBSITES_PORT: String(port) } : {});
    site.patch({ properties: { siteConfig: { appSettings } } });
  },

  connect(site, { inputs, host, refuse }) {
    if (inputs.ingress === 'none')
      refuse('ingress', `${host.name} uses this host, which takes no calls`, 'set it to internal');
    const url = text`https://${site.field('properties.defaultHostName')}`;
    return { url, variables: { BASE_URL: url } };
  },
});
