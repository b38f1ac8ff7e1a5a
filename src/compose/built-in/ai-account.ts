/** What an OpenAI model and a Foundry project have in common. */
import type { Context } from '../modules/module.js';
import type { Resource } from '../modules/resource.js';
import type { Handle } from '../modules/values.js';

export const AI_ACCOUNT = 'Microsoft.CognitiveServices/accounts';

export const LOCATION_INPUT = {
  type: 'string',
  pattern: '^[A-Za-z][A-Za-z0-9 ]*$',
  description: "A region that has the model, where the App's does not.",
} as const;

export const MODEL_INPUTS = {
  model: {
    type: 'string',
    pattern: '^[A-Za-z0-9][A-Za-z0-9._-]{0,62}[A-Za-z0-9]$',
    description: 'The name of the model, and of its deployment, such as gpt-4.1.',
  },
  version: { type: 'string', minLength: 1, description: "The model's version. Without it Azure chooses." },
  sku: {
    type: 'string',
    minLength: 1,
    default: 'GlobalStandard',
    description: 'The type of deployment, which says where requests are processed.',
  },
  capacity: {
    type: 'integer',
    minimum: 1,
    default: 10,
    description: 'Its quota, for most models in thousands of tokens a minute.',
  },
} as const;

interface Model {
  readonly model: string;
  readonly version?: string;
  readonly format?: string;
  readonly sku: string;
  readonly capacity: number;
}

/** It holds data: files, fine-tuned models and stored responses. */
export function aiAccount(
  { add, azureName, placement, inputs }: Context<{ readonly location?: string }>,
  kind: 'OpenAI' | 'AIServices',
): Resource<'cognitiveservices/Account'> {
  const name = azureName({ prefix: kind === 'OpenAI' ? 'oai' : 'ai' });
  return add('cognitiveservices/Account', 'account', {
    name,
    holdsData: true,
    forProvider: {
      ...placement,
      location: inputs.location ?? placement.location,
      kind,
      sku: { name: 'S0' },
      // Entra sign-in needs a subdomain.
      properties: { customSubDomainName: name, disableLocalAuth: true, publicNetworkAccess: 'Enabled' },
    },
  });
}

export function deployModel(
  { add }: Context,
  account: Handle,
  { model, version, format = 'OpenAI', sku, capacity }: Model,
): void {
  add('cognitiveservices/Deployment', `model-${model}`, {
    name: model,
    forProvider: {
      parentIdRef: account,
      sku: { name: sku, capacity },
      properties: { model: { format, name: model, version } },
    },
  });
}
