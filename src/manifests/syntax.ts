import { Composer, Lexer, Parser, type CST, type ErrorCode, type ParsedNode, type YAMLError } from 'yaml';
import { Flaw, MAX_DEPTH, MAX_TOKENS, tooDeep } from './manifest.js';

type Wording = readonly [cause: string, next: string];

const INDENTATION: Wording = [
  'the indentation is off, or a value holds ": "',
  'line the keys up, put a space after each colon, and quote such a value',
];

/** The parser's own messages are never shown: several of them quote the source. */
const WORDINGS: Partial<Record<ErrorCode, Wording>> = {
  BAD_DQ_ESCAPE: ['a backslash begins no known escape', 'double it, or use single quotes'],
  BAD_INDENT: ['the indentation is off, or a bracket is not closed', 'line the keys up, and close each [ and {'],
  BAD_SCALAR_START: ['a value begins with a character that YAML reserves', 'put the value in quotes'],
  BLOCK_AS_IMPLICIT_KEY: INDENTATION,
  MISSING_CHAR: ['a quote, bracket, comma, colon or space is missing', 'add it here or shortly before'],
  MULTILINE_IMPLICIT_KEY: INDENTATION,
  TAB_AS_INDENT: ['a tab is used to indent', 'use spaces'],
};
const UNEXPECTED: Wording = ['this is not valid YAML or JSON', 'check the indentation, quotes and brackets here'];

/** What comes along when text is pasted, and explains an error on its line better than the parser can. */
const PASTED: readonly (readonly [RegExp, Wording])[] = [
  [/^ *```/, ['this is a Markdown fence', 'remove this line']],
  [/^\s*\/[/*]/, ['neither YAML nor JSON has such comments', 'remove it']],
  [/(^ *|:|-)\u00A0/, ['this line has a no-break space', 'replace it with a plain space']],
];

/** Parses one document, or throws its first flaw, since the later ones mostly follow from it. Scalars stay text. */
export function parseSyntax(text: string): ParsedNode | undefined {
  checkCharacters(text);
  if (/^---(?![ \t]*(#|\n|$))/.test(text)) {
    throw new Flaw(0, 'kubectl takes nothing but a comment after ---', 'put the --- on a line of its own');
  }
  // The parser's own check for duplicate keys takes quadratic time.
  const composer = new Composer({ schema: 'failsafe', uniqueKeys: false, resolveKnownTags: false });
  const [document, ...others] = withoutStackTraces(() => [...composer.compose(tokensOf(text))]);
  const [error] = document?.errors ?? [];
  if (error) throw new Flaw(error.pos[0], ...wordingFor(error, text));

  const ignored = others.find(({ contents }) => contents && contents.range[1] > contents.range[0]);
  if (!ignored) return document?.contents ?? undefined;
  throw new Flaw(
    ignored.range[0],
    'kubectl would ignore this document',
    'put --- before it, on a line that ends in LF',
  );
}

function wordingFor({ code, pos: [offset] }: YAMLError, text: string): Wording {
  const [line = ''] = text.slice(text.lastIndexOf('\n', offset) + 1).split('\n', 1);
  return PASTED.find(([pattern]) => pattern.test(line))?.[1] ?? WORDINGS[code] ?? UNEXPECTED;
}

/** The parser makes an `Error` of every stray token, and in a file of rubbish their traces take most of the time. */
function withoutStackTraces<T>(run: () => T): T {
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  try {
    return run();
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
}

function checkCharacters(text: string): void {
  const control = /[^\P{Cc}\t\n\x85]/u.exec(text);
  if (!control) return;
  if (control[0] === '\0') throw new Flaw(control.index, 'this is not UTF-8 text', 'save the file as UTF-8');
  throw new Flaw(control.index, 'a control character is not allowed', 'remove it, or escape it in double quotes');
}

/** Feeds the parser a token at a time, to stop at a limit before memory or the stack is spent. */
function* tokensOf(text: string): Generator<CST.Token> {
  const parser = new Parser();
  let count = 0;
  for (const lexeme of new Lexer().lex(text)) {
    for (const token of parser.next(lexeme)) {
      if (token.type === 'directive') throw new Flaw(token.offset, 'kubectl takes no % directive', 'remove this line');
      yield token;
    }
    // Besides the collections, the stack holds the document and a scalar.
    if (parser.stack.length > MAX_DEPTH + 2) throw tooDeep(parser.offset);
    if (++count > MAX_TOKENS) {
      throw new Flaw(0, `the document has more than ${MAX_TOKENS.toLocaleString('en')} tokens`, 'split it');
    }
  }
  yield* parser.end();
}
