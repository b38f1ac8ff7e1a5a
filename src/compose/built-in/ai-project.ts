import { defineModule } from '../modules/module.js';
import { AI_ACCOUNT, aiAccount, deployModel, LOCATION_INPUT, MODEL_INPUTS } from './ai-account.js';
import { PRIVATE_INPUT, withPrivacy } from './network.js';

const OWN_IDENTITY = { type: 'SystemAssigned' } as const;

export const aiProject = defineModule({
  type: 'ai.project',
  description: 'A Foundry project in an account of its own, which takes Entra sign-in only',
  inputs: {
    type: 'object',
    properties: {
      models: {
        type: 'array',
        default: [],
        description: 'Its models, each with a model and optionally a version, format, sku and capacity.',
        items: {
          type: 'object',
          required: ['model'],
          properties: {
            ...MODEL_INPUTS,
            format: {
              type: 'string',
              minLength: 1,
              default: 'OpenAI',
              description: "The model's publisher, as Azure names it.",
            },
          },
        },
      },
      location: LOCATION_INPUT,
      private: PRIVATE_INPUT,
    },
  },
  existing: { kind: 'cognitiveservices/Project', type: `${AI_ACCOUNT}/projects` },

  create(context) {
    const { models, location = context.placement.location } = context.inputs;
    const account = aiAccount(context, 'AIServices');
    account.patch({ identity: OWN_IDENTITY, properties: { allowProjectManagement: true } });
    const zones = ['cognitiveservices', 'openai', 'services.ai'].map((each) => `privatelink.${each}.azure.com`);
    withPrivacy(context, account, 'account', ...zones);
    for (const [at, each] of models.entries()) {
      if (models.findIndex(({ model }) => model === each.model) < at) {
        context.refuse(`models[${at}].model`, 'this model is listed twice', 'remove one');
      }
      deployModel(context, account, each);
    }
    return context.add('cognitiveservices/Project', 'project', {
      name: context.azureName({ prefix: 'proj', maxLength: 32 }),
      holdsData: true,
      forProvider: {
        parentIdRef: account,
        location,
        tags: context.placement.tags,
        identity: OWN_IDENTITY,
        properties: { displayName: context.name },
      },
    });
  },

  connect(project, { find }) {
    const url = project.field('properties.endpoints[AI Foundry API]');
    // Models are deployed to the account, where a role on the project does not reach.
    const [scope = project] = find('cognitiveservices/Account');
    return {
      url,
      prefix: 'AZURE_AI_PROJECT',
      variables: { ENDPOINT: url },
      roles: [{ role: 'Cognitive Services User', scope }],
    };
  },
});
