import { after, builtIn, defineModule, secret, text, type Text } from 'crossplane-armature/compose';

const model = builtIn['ai.openai.model'];

/** Hosts get a key for the gateway, each its own. Only the gateway has a role on the model. */
export const openAiGateway = defineModule({
  type: 'example.openai-gateway',
  description: 'An OpenAI model behind API Management, with a rate limit for each host',
  inputs: {
    type: 'object',
    properties: {
      ...model.inputs.properties,
      callsPerMinute: { type: 'integer', minimum: 1, default: 60, description: 'How often each host may call it.' },
    },
  },

  create(context) {
    const { add, azureName, grant, placement, inputs } = context;
    const account = model.create(context);
    const identity = context.identity();
    grant('Cognitive Services OpenAI User', { principalId: identity.field('properties.principalId'), scope: account });

    const gateway = add('apimanagement/Service', 'gateway', {
      name: azureName({ prefix: 'apim', maxLength: 50 }),
      forProvider: {
        ...placement,
        sku: { name: 'BasicV2', capacity: 1 },
        identity: { type: 'UserAssigned', userAssignedIdentitiesRefs: [identity] },
        properties: { publisherName: 'Example', publisherEmail: 'platform@example.com' },
      },
    });
    const api = add('apimanagement/Api', 'api', {
      name: 'openai',
      forProvider: {
        parentIdRef: gateway,
        properties: {
          displayName: 'OpenAI',
          path: 'openai',
          protocols: ['https'],
          serviceUrl: text`${account.field('properties.endpoint')}openai`,
          subscriptionRequired: true,
          // Where OpenAI's clients put their key.
          subscriptionKeyParameterNames: { header: 'api-key', query: 'api-key' },
        },
      },
    });
    add('apimanagement/Operation', 'calls', {
      name: 'calls',
      forProvider: { parentIdRef: api, properties: { displayName: 'Calls', method: 'POST', urlTemplate: '/*' } },
    });
    add('apimanagement/ApiPolicy', 'policy', {
      forProvider: {
        parentIdRef: api,
        properties: { format: 'xml', value: policy(identity.field('properties.clientId'), inputs.callsPerMinute) },
      },
    });
    return gateway;
  },

  connect(gateway, { host, inputs, find, secretName }) {
    const key = { name: secretName(`key-${host.name}`), key: 'key' };
    const subscription = host.add('apimanagement/Subscription', 'subscription', {
      name: `${host.name}-${host.type.replaceAll('.', '-')}`,
      forProvider: {
        parentIdRef: gateway,
        properties: {
          displayName: host.name,
          scope: find('apimanagement/Api')[0]?.id,
          primaryKeySecretRef: { ...key, generate: true },
        },
      },
    });
    const url = gateway.field('properties.gatewayUrl');
    return {
      url,
      prefix: 'AZURE_OPENAI',
      variables: { ENDPOINT: url, DEPLOYMENT: inputs.model, API_KEY: after(subscription, secret(key)) },
    };
  },
});

function policy(clientId: Text, callsPerMinute: number): Text {
  return text`<policies>
  <inbound>
    <base />
    <rate-limit calls="${callsPerMinute}" renewal-period="60" />
    <set-header name="api-key" exists-action="delete" />
    <authentication-managed-identity resource="https://cognitiveservices.azure.com" client-id="${clientId}" />
  </inbound>
</policies>`;
}
