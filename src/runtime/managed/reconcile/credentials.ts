/** Which parts of credentials no message may show. An endpoint or an ID among them is needed in messages. */
import { isSecretName } from '../../../json/secret-name.js';
import { entries, isObject, tryParseJson, type Json } from '../../../json/value.js';

const PASSWORD_IN_URL = /:\/\/[^\s:/@]*:(\S+)@/g;
/** `name=value` or `name: value`, as in a connection string, a query, YAML, or JSON with a slip in it. */
const SETTING = /(?<![\w-])([\w-]+)["']?[ \t]*[:=][ \t]*(?=(?:"([^"\n]*)"|'([^'\n]*)'|["']?([^\s,;&"'}]+)))/g;
/** A shorter piece turns up in other words by chance. */
const PIECE = 6;

/** A client's error quotes the token, and not what is around it. */
export function secretsInCredentials(text: string): string[] {
  const within = (value: Json | undefined): string[] =>
    typeof value === 'string'
      ? secretsInText(value)
      : entries(isObject(value) ? value : {}).flatMap(([name, each]) =>
          typeof each === 'string' && isSecret(name) ? [each] : within(each),
        );
  const parsed = tryParseJson(text);
  return [text, ...within(parsed === undefined ? text : parsed)];
}

/**
 * A parser quotes the text around a fault, cut off anywhere. These are the pieces of `message` that come from values in
 * credentials which are neither JSON nor a URL, so that nothing says for sure which values are secret.
 */
export function quotedFrom(text: string, message: string): string[] {
  if (tryParseJson(text) !== undefined || (/^\w+:\/\/\S+$/.test(text.trim()) && URL.canParse(text))) return [];
  const values = text.replace(/(^|[\s{,;"'])[a-z_-]+["']?[ \t]*[:=](?!=|$)/gim, '$1');
  return (message.match(/[^\s"'`,;{}]+/g) ?? []).flatMap((word) => {
    const pieces: string[] = [];
    for (let start = 0; start + PIECE <= word.length; start++) {
      let end = start + PIECE;
      if (!values.includes(word.slice(start, end))) continue;
      while (end < word.length && values.includes(word.slice(start, end + 1))) end++;
      pieces.push(word.slice(start, end));
      start = end - 1;
    }
    return pieces;
  });
}

function secretsInText(text: string): string[] {
  const settings = [...text.matchAll(SETTING)].filter(([, name = '']) => isSecret(name));
  return [...text.matchAll(PASSWORD_IN_URL)]
    .map(([, password = '']) => password)
    .concat(settings.map(([, , double, single, bare]) => double ?? single ?? bare ?? ''));
}

/** Here, unlike in a resource, no key or certificate is a public one. */
function isSecret(name: string): boolean {
  return isSecretName(name) || /(key|certificate|^pwd|^pass)$/i.test(name);
}
