/** What the two kinds of host have in common. */
import { parseArmId } from '../../identifiers/parse.js';
import { attempt } from '../../manifests/validate/finding.js';
import { checkIdType } from '../app/entry.js';
import type { Context, Variables } from '../modules/module.js';
import type { Resource } from '../modules/resource.js';
import type { Handle, Text } from '../modules/values.js';

export const HOST_INPUTS = {
  registry: { type: 'string', description: 'The ARM ID of a container registry, from which it may pull its image.' },
  insights: {
    type: 'boolean',
    default: false,
    description: "Give it the connection string of the App's Application Insights.",
  },
} as const;

type HostContext = Context<{ readonly port: number; readonly registry?: string; readonly insights: boolean }>;

export function pullFromRegistry(context: HostContext): Resource<'containerregistry/Registry'> | undefined {
  const { registry: id } = context.inputs;
  if (id === undefined) return undefined;
  const [malformed] = attempt([], () => parseArmId(id));
  const problem = malformed ?? checkIdType([], id, 'Microsoft.ContainerRegistry/registries')[0];
  if (problem) context.refuse('registry', problem.cause, problem.next);
  const registry = context.observe('containerregistry/Registry', id);
  context.grant('AcrPull', { principalId: context.identity().field('properties.principalId'), scope: registry });
  return registry;
}

/** `variables`, and those of the host's own that they do not set. */
export function withHostVariables(
  context: HostContext,
  variables: Variables,
  more: Readonly<Record<string, Text>> = {},
): Variables {
  const { port, insights } = context.inputs;
  const own = {
    PORT: String(port),
    ...more,
    ...(insights && { APPLICATIONINSIGHTS_CONNECTION_STRING: applicationInsights(context).detail('connectionString') }),
  };
  const unset = Object.entries(own).filter(([name]) => !variables.some((each) => each.name.toUpperCase() === name));
  return [...variables, ...unset.map(([name, value]) => ({ name, value }))];
}

export function workspace({ shared, placement }: Context): Handle {
  return shared.add('operationalinsights/Workspace', 'logs', {
    name: shared.azureName({ prefix: 'log' }),
    forProvider: { ...placement, properties: { sku: { name: 'PerGB2018' }, retentionInDays: 30 } },
  });
}

function applicationInsights(context: Context): Handle {
  return context.shared.add('insights/Component', 'insights', {
    name: context.shared.azureName({ prefix: 'appi' }),
    forProvider: {
      ...context.placement,
      kind: 'web',
      properties: { Application_Type: 'web', WorkspaceResourceIdRef: workspace(context) },
    },
  });
}
