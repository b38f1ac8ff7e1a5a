import { defineModule } from '../modules/module.js';
import { AI_ACCOUNT, aiAccount, deployModel, LOCATION_INPUT, MODEL_INPUTS } from './ai-account.js';
import { PRIVATE_INPUT, withPrivacy } from './network.js';

export const openAiModel = defineModule({
  type: 'ai.openai.model',
  description: 'One model in an Azure OpenAI account of its own, which takes Entra sign-in only',
  inputs: {
    type: 'object',
    properties: {
      ...MODEL_INPUTS,
      model: { ...MODEL_INPUTS.model, default: 'gpt-4.1-mini' },
      location: LOCATION_INPUT,
      private: PRIVATE_INPUT,
    },
  },
  existing: { kind: 'cognitiveservices/Account', type: AI_ACCOUNT, inputs: ['model'] },

  create(context) {
    const account = aiAccount(context, 'OpenAI');
    deployModel(context, account, context.inputs);
    return withPrivacy(context, account, 'account', 'privatelink.openai.azure.com');
  },

  connect(account, { inputs, find }) {
    const url = account.field('properties.endpoint');
    const deployment = find('cognitiveservices/Deployment')[0]?.field('name') ?? inputs.model;
    return {
      url,
      prefix: 'AZURE_OPENAI',
      variables: { ENDPOINT: url, DEPLOYMENT: deployment },
      roles: ['Cognitive Services OpenAI User'],
    };
  },
});
