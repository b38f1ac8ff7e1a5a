/** The manual, as its pages and their fenced blocks. */
import { readdirSync, readFileSync } from 'node:fs';
import { inRepository } from '../runtime/library/support.js';

export interface Block {
  readonly page: string;
  readonly language: string;
  readonly text: string;
}

export interface Command {
  readonly page: string;
  /** Without its comment. */
  readonly line: string;
  /** The lines that a `console` block shows as its output. */
  readonly shown: readonly string[];
}

const FENCE = /^( *)```(.*)\n([^]*?)^\1```$/gm;
/** A here-document, or a line with those that continue it. */
const COMMAND = /^.*<<(\w+)\n[^]*?^\1$|^(?:.*\\\n)*.+$/gm;

const read = (page: string) => readFileSync(inRepository(page), 'utf8');

export const PAGES = [
  'README.md',
  'CONTRIBUTING.md',
  ...readdirSync(inRepository('docs')).map((file) => `docs/${file}`),
];

export const proseOf = (page: string) => read(page).replace(FENCE, '');

export const BLOCKS: readonly Block[] = PAGES.flatMap((page) =>
  [...read(page).matchAll(FENCE)].map(([, indent, language, text]) => ({
    page,
    language: language!,
    text: text!.replace(new RegExp(`^${indent}`, 'gm'), ''),
  })),
);

export const blocksIn = (language: string, page?: string) =>
  BLOCKS.filter((block) => block.language === language && (page === undefined || block.page === page));

export const COMMANDS: readonly Command[] = BLOCKS.flatMap(({ page, language, text }) =>
  commandsIn(language, text)
    .map(([line, ...shown]) => ({ page, line: line!.replace(/(^| +)# .*$/, ''), shown: shown.filter(Boolean) }))
    .filter(({ line }) => line !== ''),
);

function commandsIn(language: string, text: string): string[][] {
  if (language === 'sh') return [...text.matchAll(COMMAND)].map(([command]) => [command]);
  return language === 'console' ? text.split(/^\$ /m).map((part) => part.split('\n')) : [];
}
