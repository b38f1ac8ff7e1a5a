import { expect, test } from '@jest/globals';
import type { Descriptor, Field } from '../../../src/azure/catalog/descriptor.js';
import { findBreaks } from '../../../src/build/generator/compatibility.js';

const WIDGET: Descriptor = {
  service: 'example',
  kind: 'Widget',
  plural: 'widgets',
  type: 'Microsoft.Example/widgets',
  apiVersion: '2026-01-01',
  scopes: ['subscription', 'resourceGroup'],
  fields: {},
};
const text = { type: 'string' } as const;

/** A widget with the field deep inside it. */
function holding(x: Field | undefined): Descriptor[] {
  return [{ ...WIDGET, fields: { rules: { type: 'array', items: { type: 'object', fields: x ? { x } : {} } } } }];
}

test.each<[Field | undefined, Field | undefined, string[]]>([
  [text, undefined, ['x would be removed']],
  [text, { type: 'number' }, ['x would change from string to number']],
  [{ type: 'map', items: text }, { type: 'map', items: { type: 'any' } }, ['x[*] would change from string to any']],
  [text, { ...text, required: true }, ['x would become required']],
  [undefined, { ...text, required: true }, ['x would become required']],
  [text, { ...text, readOnly: true }, ['x would become read-only']],
  [text, { ...text, writeOnly: true }, ['x would leave the status']],
  [text, { ...text, secret: true }, ['x would become secret']],
  [{ ...text, secret: true }, text, ['xSecretRef would be removed']],
  [{ ...text, ref: true }, text, ['xRef would be removed', 'xSelector would be removed']],
  [{ ...text, ref: 'A.B/c' }, { ...text, ref: true }, ['x would no longer refer to A.B/c by default']],
  [{ ...text, enum: ['a', 'b'] }, { ...text, enum: ['a'] }, ['x would no longer take b']],
  [{ ...text, known: ['a'] }, { ...text, enum: ['a'] }, ['x would no longer take any text']],
  [{ type: 'object', open: true }, { type: 'object' }, ['x would no longer take other members']],
])('%j becoming %j is a break', (before, after, breaks) => {
  expect(findBreaks(holding(before), holding(after))).toEqual(breaks.map((one) => `example/Widget: rules[*].${one}`));
});

test.each<[Field | undefined, Field]>([
  [undefined, text],
  [undefined, { type: 'object', fields: { y: { ...text, required: true } } }],
  [{ ...text, required: true }, text],
  [
    { ...text, readOnly: true },
    { ...text, enum: ['a'] },
  ],
  [text, { ...text, ref: true }],
  [
    { ...text, enum: ['a'] },
    { ...text, enum: ['a', 'b'] },
  ],
  [
    { ...text, known: ['a', 'b'] },
    { ...text, known: ['a'] },
  ],
])('%j may become %j', (before, after) => {
  expect(findBreaks(holding(before), holding(after))).toEqual([]);
});

test.each<[string, Descriptor[]]>([
  ['would vanish', []],
  ['would be renamed Gadget (gadgets)', [{ ...WIDGET, kind: 'Gadget', plural: 'gadgets' }]],
  ['would lose the subscription scope', [{ ...WIDGET, scopes: ['resourceGroup'] }]],
])('it is a break if a kind %s', (message, next) => {
  expect(findBreaks([WIDGET], next)).toEqual([`example/Widget: ${message}`]);
});
