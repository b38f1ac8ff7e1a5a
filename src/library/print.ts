import { once } from 'node:events';
import { Option } from 'commander';
import type { JsonObject } from '../json/value.js';

export type Format = 'yaml' | 'json';

export function formatOption(): Option {
  return new Option('-o, --output <format>', 'the format').choices(['yaml', 'json']).default('yaml');
}

export async function printCrds(items: readonly JsonObject[], format: Format): Promise<void> {
  if (format === 'json') return print(`${JSON.stringify({ apiVersion: 'v1', kind: 'List', items })}\n`);
  const { stringify } = (await import('yaml')).default;
  // Kubernetes reads YAML 1.1, in which more words than in 1.2 need quotes to stay strings.
  const options = { aliasDuplicateObjects: false, version: '1.1', lineWidth: 0 } as const;
  for (const crd of items) await print(`---\n${stringify(crd, options)}`);
}

async function print(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, 'drain');
}
