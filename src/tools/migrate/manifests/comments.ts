/** Writes a translation as YAML, with each comment of the input beside what its field became. */
import { isMap, isNode, isScalar, isSeq, parseDocument, type Document, type Node } from 'yaml';
import { covers, getAt } from '../../../json/access.js';
import type { Path } from '../../../json/path.js';
import type { Json } from '../../../json/value.js';
import { toDocument, toYaml } from '../../../json/yaml.js';
import type { Manifest } from '../../../manifests/manifest.js';
import { SUFFIXES } from './block.js';
import type { Translated, Translation } from './translate.js';

interface Comment {
  readonly path: Path;
  readonly text: string;
  /** It follows a value on its line. */
  readonly isInline?: boolean;
}

export function withComments({ manifests, folded }: Translation, given: readonly Manifest[]): string {
  const byIndex = Map.groupBy(manifests, ({ index }) => index);
  const comments = new Map<Translated, Comment[]>();
  for (const [index, { text }] of given.entries()) {
    const own = byIndex.get(folded.get(index) ?? index) ?? [];
    const main = own.find(({ role }) => role === 'main');
    if (!main || !text?.includes('#')) continue;
    for (const comment of commentsIn(text)) {
      const [manifest, path] = placeOf(comment.path, index, own) ?? [main, folded.has(index) ? [] : comment.path];
      comments.set(manifest, [...(comments.get(manifest) ?? []), { ...comment, path }]);
    }
  }

  const texts = manifests.map((manifest) => {
    const { object, text } = given[manifest.index] as Manifest;
    if (manifest.object === object && text !== undefined) return `${text.trim()}\n`;
    const document = toDocument(manifest.object);
    for (const comment of comments.get(manifest) ?? []) attach(document, manifest.object, comment);
    return toYaml(document);
  });
  return texts.join('---\n');
}

function commentsIn(text: string): Comment[] {
  const document = parseDocument(text, { schema: 'failsafe', uniqueKeys: false });
  const at = (path: Path, comment: string | null | undefined, isInline = false): Comment[] =>
    comment ? [{ path, text: comment, isInline }] : [];
  const visit = (node: unknown, path: Path): Comment[] => {
    if (!isNode(node)) return [];
    const members: [step: string | number, key: unknown, value: unknown][] = isMap(node)
      ? node.items.map(({ key, value }) => [isScalar(key) ? String(key.value) : '', key, value])
      : (isSeq(node) ? node.items : []).map((item, index) => [index, undefined, item]);
    // The parser gives the comment above the first member to the collection.
    const first = members[0] && path.length > 0 ? [...path, members[0][0]] : path;
    return [
      ...at(first, node.commentBefore),
      ...members.flatMap(([step, key, value]) => [
        ...at([...path, step], isNode(key) ? key.commentBefore : undefined),
        ...visit(value, [...path, step]),
      ]),
      ...at(path, node.comment, isScalar(node)),
    ];
  };
  return [...at([], document.commentBefore), ...visit(document.contents, []), ...at([], document.comment)];
}

/** Where the field at `path` of one input object was written, or else the first field below it. */
function placeOf(path: Path, index: number, manifests: readonly Translated[]): [Translated, Path] | undefined {
  if (path.length < 3) return undefined;
  const origins = manifests.flatMap((manifest) =>
    manifest.origins
      .filter((each) => each.index === index && each.at.length > 2)
      .map((each) => ({ manifest, ...each })),
  );
  const [above] = origins.filter(({ at }) => covers(at, path)).sort((a, b) => b.at.length - a.at.length);
  const found = above?.at.length === path.length ? above : (origins.find(({ at }) => covers(path, at)) ?? above);
  if (!found) return undefined;
  const isInitial = getAt(found.manifest.object, ['spec', 'initProvider', ...found.path]) !== undefined;
  const below = path.slice(found.at.length);
  return [found.manifest, ['spec', isInitial ? 'initProvider' : 'forProvider', ...found.path, ...below]];
}

/** As much of `path` as `value` has. A field may have become its reference field. */
function reach(value: Json | undefined, [step, ...rest]: Path): (string | number)[] {
  if (typeof step !== 'string' && typeof step !== 'number') return [];
  const steps = typeof step === 'string' ? SUFFIXES.map((suffix) => step + suffix) : [step];
  const found = steps.find((each) => getAt(value, [each]) !== undefined);
  return found === undefined ? [] : [found, ...reach(getAt(value, [found]), rest)];
}

function attach(document: Document, object: Json, { path, text, isInline }: Comment): void {
  const steps = reach(object, path);
  const [holder, value] = [document.getIn(steps.slice(0, -1), true), document.getIn(steps, true)];
  const key = isMap(holder) ? holder.items.find((pair) => pair.value === value)?.key : value;
  if (isInline && isScalar(value) && !value.comment) value.comment = text;
  else {
    const node = steps.length > 0 ? (key as Node) : document;
    node.commentBefore = node.commentBefore ? `${node.commentBefore}\n${text}` : text;
  }
}
