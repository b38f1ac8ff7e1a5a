import { once } from 'node:events';
import type { JsonObject } from '../../../json/value.js';
import { printable } from '../../../json/printable.js';

export type Format = 'yaml' | 'json';

export async function printCrds(items: readonly JsonObject[], format: Format): Promise<void> {
  if (format === 'json') return print(printable([JSON.stringify({ apiVersion: 'v1', kind: 'List', items })]));
  const { yamlDocument } = await import('../../../json/yaml.js');
  for (const crd of items) await print(yamlDocument(crd));
}

async function print(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, 'drain');
}
