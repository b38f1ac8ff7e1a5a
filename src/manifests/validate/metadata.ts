/** What the API server demands of any object's metadata, which no CRD spells out. */
import { quoted } from '../../identifiers/names.js';
import type { Path } from '../../json/path.js';
import { entries, isObject, member, type Json } from '../../json/value.js';
import type { Schema } from '../../runtime/crds/strict.js';
import { EXTERNAL_NAME } from '../../runtime/wire.js';
import type { Finding } from './finding.js';

const TEXT: Schema = { type: 'string' };
const TEXTS: Schema = { type: 'object', additionalProperties: TEXT };
const SET_BY_SERVER = [
  'creationTimestamp',
  'deletionGracePeriodSeconds',
  'deletionTimestamp',
  'generation',
  'managedFields',
  'resourceVersion',
  'selfLink',
  'uid',
];

export const METADATA: Schema = {
  type: 'object',
  required: ['name'],
  properties: {
    name: TEXT,
    namespace: TEXT,
    labels: TEXTS,
    annotations: TEXTS,
    generateName: TEXT,
    finalizers: { type: 'array', items: TEXT },
    ownerReferences: { type: 'array' },
    ...Object.fromEntries(SET_BY_SERVER.map((name) => [name, {}])),
  },
};

const MAX_ANNOTATION_BYTES = 256 * 1024;
const DNS_LABEL = /^[a-z\d]([-a-z\d]*[a-z\d])?$/;
const WORD = /^[a-z\d]([-\w.]{0,61}[a-z\d])?$/i;
const ENDS = 'with a letter or digit at each end';
const WORD_FORM = `at most 63 letters, digits and - _ . ${ENDS}`;

export function checkMetadata(metadata: Json | undefined): Finding[] {
  const [name, namespace] = [member(metadata, 'name'), member(metadata, 'namespace')];
  const [labels, annotations] = [textsIn(member(metadata, 'labels')), textsIn(member(metadata, 'annotations'))];
  const findings: Finding[] = [];
  const refuse = (path: Path, cause: string, next: string): void =>
    void findings.push({ path: ['metadata', ...path], cause, next });

  if (typeof name === 'string' && !isSubdomain(name)) {
    const next = `use at most 253 lower-case letters, digits, - and . ${ENDS}; Azure's name can go in the annotation ${EXTERNAL_NAME}`;
    refuse(['name'], `${quoted(name)} is not an object name`, next);
  }
  if (typeof namespace === 'string' && namespace !== '' && !(namespace.length <= 63 && DNS_LABEL.test(namespace))) {
    refuse(
      ['namespace'],
      `${quoted(namespace)} is not a namespace`,
      `use at most 63 lower-case letters, digits and - ${ENDS}`,
    );
  }
  const keyForm = `use ${WORD_FORM}, after an optional prefix such as example.org/`;
  for (const [key, value] of labels) {
    if (!isQualifiedName(key)) refuse(['labels', key], 'this is not a label key', keyForm);
    else if (value !== '' && !WORD.test(value))
      refuse(['labels', key], 'this is not a label value', `use ${WORD_FORM}`);
  }
  for (const [key] of annotations) {
    if (!isQualifiedName(key.toLowerCase())) refuse(['annotations', key], 'this is not an annotation key', keyForm);
  }
  if (Buffer.byteLength(annotations.flat().join('')) > MAX_ANNOTATION_BYTES) {
    refuse(['annotations'], `they are larger than ${MAX_ANNOTATION_BYTES / 1024} KiB`, 'shorten them');
  }
  return findings;
}

function textsIn(map: Json | undefined): [string, string][] {
  return entries(isObject(map) ? map : {}).filter((entry): entry is [string, string] => typeof entry[1] === 'string');
}

function isSubdomain(name: string): boolean {
  return name.length <= 253 && name.split('.').every((label) => DNS_LABEL.test(label));
}

function isQualifiedName(key: string): boolean {
  const slash = key.indexOf('/');
  return WORD.test(key.slice(slash + 1)) && (slash < 0 || isSubdomain(key.slice(0, slash)));
}
