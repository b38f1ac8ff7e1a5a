import { defineKind } from 'crossplane-armature';

export const Queue = defineKind({
  kind: 'Queue',
  version: 'v1alpha1',
  description: 'A message queue.',
  namedBy: 'server',
  creationGraceSeconds: 0,
  forProvider: {
    type: 'object',
    required: ['region'],
    properties: {
      region: {
        type: 'string',
        enum: ['eu', 'us'],
        'x-kubernetes-validations': [{ rule: 'self == oldSelf', message: 'a queue cannot move' }],
      },
      retentionDays: { type: 'integer', minimum: 1, default: 7 },
      description: { type: 'string' },
      password: { type: 'string', secret: true },
      deadLetterQueueId: { type: 'string', ref: 'Queue' },
    },
  },
  atProvider: { type: 'object', properties: { id: { type: 'string' }, url: { type: 'string' } } },
});
