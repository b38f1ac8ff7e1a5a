import { once } from 'node:events';
import { Option } from 'commander';
import type { JsonObject } from '../../../json/value.js';
import { printable } from '../../../json/printable.js';

export type Format = 'yaml' | 'json';

const QUOTED = { defaultStringType: 'QUOTE_DOUBLE', defaultKeyType: 'QUOTE_DOUBLE', doubleQuotedAsJSON: true } as const;

export function formatOption(): Option {
  return new Option('-o, --output <format>', 'the format').choices(['yaml', 'json']).default('yaml');
}

export async function printCrds(items: readonly JsonObject[], format: Format): Promise<void> {
  if (format === 'json') return print(printable([JSON.stringify({ apiVersion: 'v1', kind: 'List', items })]));
  const { stringify } = (await import('yaml')).default;
  // Kubernetes reads YAML 1.1, in which more words than in 1.2 need quotes to stay strings.
  const options = { aliasDuplicateObjects: false, version: '1.1', lineWidth: 0 } as const;
  for (const crd of items) {
    const text = stringify(crd, options);
    const isPrintable = printable(text.split('\n')) === `${text}\n`;
    // Only a quoted string can hold an escape.
    await print(
      `---\n${
        isPrintable
          ? text
          : printable(
              stringify(crd, { ...options, ...QUOTED })
                .trimEnd()
                .split('\n'),
            )
      }`,
    );
  }
}

async function print(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, 'drain');
}
