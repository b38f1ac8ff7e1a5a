import type { Descriptor, Field, Fields } from '../../azure/catalog/descriptor.js';
import { placementOf, referenceFieldsOf } from '../../azure/catalog/reference-fields.js';
import { EVERY, formatPath, type Path } from '../../json/path.js';
import { identityOf } from './model.js';

/** Every way in which a manifest or a status reader that works with the `published` kinds could fail with `next`. */
export function findBreaks(published: readonly Descriptor[], next: readonly Descriptor[]): string[] {
  const successors = new Map(next.map((descriptor) => [identityOf(descriptor), descriptor]));
  return published.flatMap((before) => {
    const after = successors.get(identityOf(before));
    const breaks = after ? kindBreaks(before, after) : ['would vanish'];
    return breaks.map((text) => `${before.service}/${before.kind}: ${text}`);
  });
}

function kindBreaks(before: Descriptor, after: Descriptor): string[] {
  const specOf = (descriptor: Descriptor): Fields => ({ ...placementOf(descriptor), ...descriptor.fields });
  const isRenamed = before.kind !== after.kind || before.plural !== after.plural;
  return [
    ...(isRenamed ? [`would be renamed ${after.kind} (${after.plural})`] : []),
    ...before.scopes.filter((scope) => !after.scopes.includes(scope)).map((scope) => `would lose the ${scope} scope`),
    ...memberBreaks(specOf(before), specOf(after), [], true),
  ];
}

function memberBreaks(before: Fields, after: Fields, at: Path, wasWritable: boolean): string[] {
  const say = (name: string, text: string): string => `${formatPath([...at, name])} ${text}`;
  const referenceFields = new Set(referenceFieldsOf(after).map(({ name }) => name));
  const isKept = (name: string): boolean => Object.hasOwn(after, name) && !after[name]?.readOnly;
  const lostReferences = referenceFieldsOf(before).filter(({ name, of }) => isKept(of) && !referenceFields.has(name));
  const demanded = Object.keys(after).filter((name) => after[name]?.required && !before[name]?.required);
  return [
    ...Object.entries(before).flatMap(([name, field]) => {
      const successor = Object.hasOwn(after, name) ? after[name] : undefined;
      if (!successor) return [say(name, 'would be removed')];
      return fieldBreaks(field, successor, [...at, name], wasWritable && !field.readOnly);
    }),
    ...(wasWritable ? lostReferences.map(({ name }) => say(name, 'would be removed')) : []),
    ...(wasWritable ? demanded.map((name) => say(name, 'would become required')) : []),
  ];
}

function fieldBreaks(before: Field, after: Field, path: Path, wasWritable: boolean): string[] {
  const say = (text: string): string[] => [`${formatPath(path)} would ${text}`];
  if (before.type !== after.type) return say(`change from ${before.type} to ${after.type}`);
  if (after.secret && !before.secret) return say('become secret');
  if (after.readOnly && wasWritable) return say('become read-only');

  const dropped = after.enum && (before.enum?.filter((value) => !after.enum?.includes(value)) ?? ['any text']);
  const isRetargeted = typeof before.ref === 'string' && after.ref !== undefined && !sameTarget(before.ref, after.ref);
  return [
    ...(after.writeOnly && !before.writeOnly ? say('leave the status') : []),
    ...(wasWritable && dropped?.length ? say(`no longer take ${dropped.join(', ')}`) : []),
    ...(wasWritable && before.open && !after.open ? say('no longer take other members') : []),
    ...(isRetargeted ? say(`no longer refer to ${before.ref} by default`) : []),
    ...(before.items && after.items ? fieldBreaks(before.items, after.items, [...path, EVERY], wasWritable) : []),
    ...(before.fields && after.fields ? memberBreaks(before.fields, after.fields, path, wasWritable) : []),
  ];
}

function sameTarget(type: string, ref: string | true): boolean {
  return ref !== true && type.toLowerCase() === ref.toLowerCase();
}
