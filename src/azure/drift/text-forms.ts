/** What can be told about a text from its form alone. */

const ARM_ID = /^\/(subscriptions|providers)\/[^\s?=;]*$/i;
const URL_IN_TEXT = /\b[a-z][a-z\d+.-]{0,30}:\/\/([^\s/?#"'<>]*)([^\s?#"'<>]*)([^\s"'<>]*)/gi;
const PLAIN_FORMS = [
  // One word, or a few as the member of an enumeration has them.
  /^([a-z]{1,12}|[A-Z]{1,8}|[a-z]{0,12}([A-Z][a-z]{1,14}){1,5})$/,
  // Versions, addresses and ranges of them.
  /^v?\d{1,5}([./-]\d{1,5})*$/,
  /^[\da-f]{0,4}(:[\da-f]{0,4}){2,7}(\/\d{1,3})?$/i,
  // Quantities, ARM types and e-mail addresses.
  /^[\d.]{1,6}[A-Za-z]{1,2}$/,
  /^Microsoft(\.[A-Za-z]+)+(\/[A-Za-z]+)*$/,
  /^[\w.+-]+@([a-z\d-]+\.)+[a-z]{2,12}$/,
  // Instants and durations.
  /^\d{4}-\d\d-\d\d[T ][\d:.]+(Z|[+-][\d:]+)?$/,
  /^P[\dYMWDTHS.]{2,16}$/,
  // Host names and endpoints.
  /^[a-z]+:\/\/[\w.-]+(:\d+)?(\/[\w./-]*)?$/,
  /^([a-z\d*-]+\.)+[a-z]{2,12}\.?(:\d+)?(\/[\w./-]*)?$/,
];

/** A switch, a small number or an ARM ID, which is no secret wherever it stands. */
export function isNeverSecret(text: string): boolean {
  return /^(|true|false|\d{1,3}|\*)$/i.test(text) || ARM_ID.test(text);
}

/** A word, an address, a time and the like. No generated key has such a form, and Azure takes no password that does. */
export function hasPlainForm(text: string): boolean {
  return text.length <= 256 && PLAIN_FORMS.some((form) => form.test(text));
}

/** Whether `text` is long and hexadecimal, or mixes capitals, small letters and digits somewhere as no name would. */
export function holdsRandomText(text: string): boolean {
  if (/^[\da-f]{32,}$/i.test(text)) return true;
  return (text.match(/[a-z\d+]{16,}/gi) ?? []).some((run) => {
    const pieces = run.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? [];
    return /[a-z]/.test(run) && /[A-Z]/.test(run) && run.length / pieces.length < 3;
  });
}

/** Whether a URL in `text` may let in whoever has it: by its user, its query, or the path of a webhook. */
export function holdsCredentialUrl(text: string, name: string): boolean {
  if (!text.includes('://')) return false;
  return [...text.matchAll(URL_IN_TEXT)].some(([url, host = '', path = '', query = '']) => {
    // In these schemes, what stands before the `@` is a container.
    const hasUser = host.includes('@') && !/^(abfs|wasb)s?:/i.test(url);
    const isWebhook = /\/(?=[^/]*\d)[^/]{6}/.test(path) && /hook|callback/i.test(`${name} ${host} ${path}`);
    const parameters = [...new URLSearchParams(query.replace(/^#[\w/.-]*$/, ''))];
    const hasToken = parameters.some(([key, value]) => key !== 'api-version' && (!value || !isNeverSecret(value)));
    return hasUser || isWebhook || hasToken || holdsRandomText(path);
  });
}
