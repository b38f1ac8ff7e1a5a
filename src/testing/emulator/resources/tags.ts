import type { Behaviour } from '../behaviours/behaviour.js';
import { gatewayRefusal } from '../http.js';
import { isObject, sameText, type Json } from '../json.js';

const MAX_TAGS = 50;
const MAX_NAME = 512;
const MAX_VALUE = 256;

export function checkTags({ type, refusesTags }: Behaviour, sent: Json): void {
  const tags = sent['tags'] ?? undefined;
  if (tags === undefined) return;
  if (refusesTags)
    throw refused('InvalidRequestContent', `Could not find member 'tags' on an object of type '${type}'.`);
  if (!isObject(tags) || Object.values(tags).some((value) => typeof value !== 'string')) {
    throw refused('InvalidRequestContent', 'Tags must map names to strings.');
  }
  if (Object.keys(tags).length > MAX_TAGS) throw refused('InvalidTag', `A resource has at most ${MAX_TAGS} tags.`);
  for (const [name, value] of Object.entries(tags)) {
    if (/[<>%&\\?/]/.test(name))
      throw refused('InvalidTagNameCharacters', `Tag name '${name}' has a reserved character.`);
    if (name.length > MAX_NAME) throw refused('InvalidTagNameLength', `A tag name has at most ${MAX_NAME} characters.`);
    if (String(value).length > MAX_VALUE) {
      throw refused('InvalidTagValueLength', `The value of tag '${name}' is longer than ${MAX_VALUE} characters.`);
    }
  }
}

/** Names ignore case. */
export function mergeTags(had: Json, added: Json): Json {
  const others = Object.entries(had).filter(([key]) => !Object.keys(added).some((name) => sameText(name, key)));
  return { ...Object.fromEntries(others), ...added };
}

function refused(code: string, message: string): Error {
  return gatewayRefusal(400, code, message);
}
