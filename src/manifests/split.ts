/** A stretch of a file that holds at most one document. */
export interface Part {
  readonly start: number;
  readonly text: string;
}

/** Cuts a file up before parsing it, as kubectl does, so that an unclosed quote spoils only its own document. */
export function splitDocuments(text: string): Part[] {
  const separators = [...text.matchAll(/(?<=^|\n)---/g)].map(({ index }) => index);
  return cut({ start: 0, text }, separators).flatMap((part) => cut(part, jsonBoundaries(part.text)));
}

function cut({ start, text }: Part, offsets: readonly number[]): Part[] {
  return [0, ...offsets].map((from, index) => ({ start: start + from, text: text.slice(from, offsets[index]) }));
}

/** Where one JSON object follows another, as in the output of jq. */
function jsonBoundaries(text: string): number[] {
  if (!/^\s*\{\s*"/.test(text)) return [];
  const starts: number[] = [];
  let [depth, quoted] = [0, false];
  for (const { 0: token, index } of text.matchAll(/\\.|["{}]/g)) {
    if (token === '"') quoted = !quoted;
    else if (!quoted && token === '}') depth -= 1;
    else if (!quoted && token === '{' && depth++ === 0) starts.push(index);
  }
  return starts.slice(1);
}
