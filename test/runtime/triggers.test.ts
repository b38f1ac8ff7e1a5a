import { expect, test } from '@jest/globals';
import { needsReconcile } from '../../src/runtime/managed/triggers.js';
import { FINALIZER } from './support/kinds.js';
import { object } from './support/objects.js';

const PENDING = 'crossplane.io/external-create-pending';
const SUCCEEDED = 'crossplane.io/external-create-succeeded';
const TIME = '2020-01-01T00:00:00Z';

const version = (metadata: object, status?: object) =>
  object({ metadata: { name: 'q', generation: 1, ...metadata }, status });
const noted = (annotations: object) => ({ annotations });

test.each([
  ['an edit of the spec', {}, { generation: 2 }],
  ['a label', {}, { labels: { a: 'b' } }],
  ['an annotation', {}, noted({ 'crossplane.io/paused': 'true' })],
  ['an external name', {}, noted({ 'crossplane.io/external-name': 'other' })],
  ['removing the pending stamp', noted({ [PENDING]: TIME }), {}],
  ['losing the state', noted({ 'armature.crossplane.io/state': '{}' }), {}],
  ['losing the finalizer', { finalizers: [FINALIZER] }, {}],
  [
    "another's finalizer going during deletion",
    { deletionTimestamp: TIME, finalizers: ['a', FINALIZER] },
    { deletionTimestamp: TIME, finalizers: [FINALIZER] },
  ],
])('%s calls for a reconcile', (_, before, after) => {
  expect(needsReconcile(version(after), version(before))).toBe(true);
});

test.each([
  ['the default external name', noted({ 'crossplane.io/external-name': 'q' })],
  ['the finalizer', { finalizers: [FINALIZER] }],
  ['an owner', { ownerReferences: [{ uid: 'x' }] }],
  ['a create stamp', noted({ [PENDING]: TIME, [SUCCEEDED]: TIME, 'crossplane.io/external-create-failed': TIME })],
  ['state and a pin', noted({ 'armature.crossplane.io/state': '{}', 'armature.crossplane.io/resource-id': '/q' })],
])('adding %s, or writing status, does not', (_, after) => {
  expect(needsReconcile(version(after, { atProvider: { id: 'q' } }), version({}))).toBe(false);
});
