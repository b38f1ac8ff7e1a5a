const SHORT = 6;

/** Hides each secret in `text`: as it is, and as it looks in base64, in a URL and in JSON. */
export function redact(text: string, secrets: readonly string[]): string {
  const forms = secrets
    .flatMap((secret) => [secret, secret.trim()])
    .filter((secret) => secret !== '')
    .flatMap((secret) => [
      secret,
      Buffer.from(secret).toString('base64').replace(/=+$/, ''),
      encodeURIComponent(secret.toWellFormed()),
      JSON.stringify(secret).slice(1, -1),
    ]);
  // Longest first, so that hiding a part does not leave the rest of a longer secret behind.
  return [...new Set(forms)]
    .sort((a, b) => b.length - a.length)
    .reduce((rest, form) => rest.replaceAll(form.length < SHORT ? asWord(form) : form, '<secret>'), text);
}

/** A short secret turns up inside other words by chance, and hiding it there would both garble and reveal. */
function asWord(form: string): RegExp {
  return new RegExp(`(?<![a-zA-Z\\d])${form.replace(/[^\w\s]/g, '\\$&')}(?![a-zA-Z\\d])`, 'g');
}

export function truncate(text: string, limit: number): string {
  return text.length > limit ? `${text.slice(0, limit - 1).toWellFormed()}…` : text;
}

/** A list for a message: the first few items, and how many more there are. */
export function listSome(items: readonly string[], limit = 10): string {
  const more = items.length - limit;
  return items.slice(0, limit).join(', ') + (more > 0 ? ` and ${more} more` : '');
}

/** Text as people save it. Windows PowerShell's `>` writes UTF-16, and as for kubectl, only a byte-order mark says so. */
export function decodeText(bytes: Buffer): string {
  const mark = bytes.toString('hex', 0, 2);
  return new TextDecoder(mark === 'fffe' ? 'utf-16le' : mark === 'feff' ? 'utf-16be' : 'utf-8').decode(bytes);
}

/** Matches whole texts, in any case. `*` spans anything, dots and slashes included, and `?` is one character. */
export function globPattern(glob: string): RegExp {
  const source = glob
    .replace(/[\\^$.+()[\]{}|]/g, String.raw`\$&`)
    .replace(/\*+/g, '.*')
    .replaceAll('?', '.');
  return new RegExp(`^${source}$`, 'i');
}
