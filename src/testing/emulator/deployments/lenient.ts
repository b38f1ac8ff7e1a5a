/** A string, a comment, or a key without quotes. */
const TOKEN = /("(?:[^"\\]|\\.)*")|\/\/.*|\/\*[^]*?\*\/|(\b[A-Za-z]\w*)(?=\s*:)/g;

/**
 * ARM takes comments, keys without quotes and line breaks in strings. The Azure CLI relies on that: it splices the
 * template's file, as it is, in after a bare `template:`.
 */
export function toStrictJson(text: string): string {
  return text.replace(TOKEN, (_comment, string?: string, key?: string) => {
    if (key !== undefined) return `"${key}"`;
    return string?.replace(/[\n\r\t]/g, (character) => JSON.stringify(character).slice(1, -1)) ?? ' ';
  });
}
