/** Writes what an ASO body takes from elsewhere as reference fields, where the kind has them, and else as `valuesFrom`. */
import type { ReferenceField } from '../../azure/catalog/reference-fields.js';
import { quoted } from '../../identifiers/names.js';
import { getAt, removeAll, setAt } from '../../json/access.js';
import type { Path } from '../../json/path.js';
import { isList, type Json, type JsonObject } from '../../json/value.js';
import { HOLE } from '../../serializers/aso/body.js';
import { AsoError } from '../../serializers/aso/error.js';
import type { Input, KeyName, Pointer } from '../../serializers/aso/inputs.js';
import type { Warn } from './finding.js';
import { targetOf, type Namespace, type Subject } from './namespace.js';
import { linkTo } from './references.js';
import { steadyPath, referenceFieldAt } from './reference-fields.js';

export function valuesOf(
  subject: Subject,
  isTyped: boolean,
  namespace: Namespace,
  warn: Warn,
): { body: JsonObject; valuesFrom: JsonObject[] } {
  const { descriptor, inputs } = subject.resource;
  let { body } = subject.resource;
  const valuesFrom: JsonObject[] = [];

  const set = (path: Path, value: Json): void => void (body = setAt(body, path, value));
  const fill = (path: Path, source: JsonObject): void =>
    void valuesFrom.push({ path: steadyPath(body, path), ...source });
  const referenceFieldOf = (path: Path, suffix: ReferenceField['suffix']): Path | undefined =>
    referenceFieldAt(isTyped ? descriptor.fields : undefined, path, suffix);

  function writeKeys(pointers: readonly Pointer[], { path, at }: Input): void {
    const links = pointers.map((pointer) => linkTo(pointer, at, namespace, warn));
    const referenceField = referenceFieldOf(path, 'Refs');
    if (referenceField && links.length > 0 && links.every((link) => typeof link === 'object'))
      return set(referenceField, links);
    const ids = pointers.map((pointer) => namespace.idOf(pointer)).filter((id) => id !== undefined);
    if (ids.length === pointers.length) return set(path, Object.fromEntries(ids.map((id) => [id, {}])));
    throw new AsoError(at, 'these IDs cannot be carried over as they are given', 'give each as an armId');
  }

  /** ASO's ConfigMap goes when its object does, so the value is taken from that object's successor. */
  function writeConfigured(selector: KeyName, path: Path): void {
    const exporter = namespace.exporterOf(selector);
    const origin = exporter?.output.origin;
    if (origin && 'text' in origin) return set(path, origin.text);
    if (!origin || !('path' in origin) || exporter.subject === subject)
      return fill(path, { configMapKeyRef: { ...selector } });
    fill(path, {
      resourceRef: namespace.addressOf(targetOf(exporter.subject)),
      fieldPath: `status.atProvider.${origin.path}`,
    });
  }

  function write(input: Input): void {
    const { path, at } = input;
    switch (input.from) {
      case 'keys':
        return writeKeys(input.pointers, input);
      case 'configMap':
        return writeConfigured(input.selector, path);
      case 'object': {
        const [link, referenceField] = [linkTo(input.target, at, namespace, warn), referenceFieldOf(path, 'Ref')];
        if (typeof link === 'string') return set(path, link);
        return referenceField ? set(referenceField, link) : fill(path, { resourceRef: link });
      }
      case 'secret': {
        const referenceField = referenceFieldOf(path, 'SecretRef');
        return referenceField
          ? set(referenceField, { ...input.selector })
          : fill(path, { secretKeyRef: { ...input.selector } });
      }
      case 'wholeSecret': {
        const { name } = input;
        const keys = namespace.documents.secretKeys(name);
        if (keys) return keys.forEach((key) => fill([...path, key], { secretKeyRef: { name, key } }));
        throw new AsoError(at, `the keys of the Secret ${quoted(name)} are not known`, 'add that Secret to the input');
      }
    }
  }

  for (const input of inputs) write(input);
  // valuesFrom appends to a list, so only a hole before a given element has to stay.
  for (const { path } of inputs.toReversed()) {
    const list = getAt(body, path.slice(0, -1));
    if (isList(list) && path.at(-1) === list.length - 1 && list.at(-1) === HOLE) body = removeAll(body, [path]);
  }
  return { body, valuesFrom };
}
