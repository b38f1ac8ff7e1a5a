import { truncate } from '../../json/text.js';

const LONGEST = 400;

/** What code generators add, and what says nothing once the schema is beside it. */
const BOILERPLATE = [
  /\*{0,2}NOTE: This property will not be serialized\. It can only be populated by the server\.\*{0,2}/g,
  /(Possible|Known) values (include|are):.*$/gi,
  /^((An interface representing|model interface) \w+\.?|Dictionary of <.*>)$/g,
  /(^| )@(extends|interface|member|readonly|deprecated)\b.*$/g,
];

/** A doc comment as one short run of plain text. */
export function tidy(comment: string): string {
  const plain = comment
    .replace(/<\/?(br|p|li|ul|b|i|code|a)\b[^>]*>/gi, ' ')
    .replace(/\{@link (\w+)\}/g, '$1')
    .replace(/\[([^\]]*)\]\([^)]*\)/g, '$1')
    .replace(/\s+/g, ' ');
  const text = BOILERPLATE.reduce((rest, pattern) => rest.replace(pattern, ''), plain)
    .replace(/\*\*|`/g, '')
    .replaceAll('*\\/', '*/')
    .trim();
  if (text.length <= LONGEST) return text;
  const lastStop = text.lastIndexOf('. ', LONGEST - 1);
  return lastStop > LONGEST / 4 ? text.slice(0, lastStop + 1) : truncate(text, LONGEST);
}
