/** From decisions to the texts of files. */
import { CST, Lexer } from 'yaml';
import { sameJson, type JsonObject } from '../../json/value.js';
import type { Manifest } from '../../manifests/manifest.js';
import { asBlock } from '../edit/emit.js';
import { cutOut, rewrite } from '../edit/rewrite.js';
import type { Revision } from '../edit/save.js';
import type { Source } from '../edit/source.js';
import type { Decision } from './decide.js';
import type { Folder } from '../edit/folder.js';

export interface Step extends Decision {
  readonly key: string;
  readonly file: string;
  readonly manifest: Manifest | undefined;
  /** As it was last written, or for a new one as it will be. */
  readonly known: JsonObject;
}

/** It stands in users' repositories, and any other comment counts as an edit, so it must not change. */
const HEADER = '# Written by armature synth, which keeps your edits and comments.';

/** Deletions come last, so that no reader of the folder finds the old gone before the new is there. */
export function revise(folder: Folder, steps: readonly Step[]): Revision[] {
  const texts = new Map<string, string>();
  for (const { file, manifest, object } of steps) {
    if (sameJson(manifest?.object, object)) continue;
    const now = { file, text: texts.get(file) ?? sourceOf(folder, file).text };
    if (manifest) {
      texts.set(file, object ? rewrite(now, manifest.object, object) : cutOut(now, manifest.object).rest);
    } else if (object && isBlank(sourceOf(folder, file).text)) {
      texts.set(file, `${HEADER}\n${asBlock(object)}\n`);
    } else {
      throw new Error(`nothing was written, since ${file} holds something else than its resource; rename that file`);
    }
  }
  return [...texts]
    .map(([file, text]) => ({ source: sourceOf(folder, file), text: isBlank(text) ? undefined : text }))
    .sort((a, b) => Number(a.text === undefined) - Number(b.text === undefined));
}

export function hasOwnComments(folder: Folder, { file, object }: Manifest): boolean {
  const { document } = cutOut(sourceOf(folder, file), object);
  return [...new Lexer().lex(document)].some((token) => CST.tokenType(token) === 'comment' && token.trim() !== HEADER);
}

function sourceOf({ files }: Folder, file: string): Source {
  return files.get(file)?.source ?? { file, bytes: undefined, text: '' };
}

function isBlank(text: string): boolean {
  return text.split(/[\r\n]/).every((line) => ['', '---', HEADER].includes(line.trim()));
}
