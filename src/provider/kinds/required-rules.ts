import type { Field, Fields } from '../../azure/catalog/descriptor.js';
import { fieldsOfVariant } from '../../azure/catalog/required.js';
import { isSettable, referenceFieldsOf } from '../../azure/catalog/reference-fields.js';

type Rule = readonly [rule: string, message: string];

const NO_CREATE = "!('*' in self.managementPolicies || 'Create' in self.managementPolicies) || has(self.valuesFrom)";
const RESERVED =
  /^(true|false|null|in|as|break|const|continue|else|for|function|if|import|let|loop|package|namespace|return|var|void|while)$/;

/**
 * CEL rules on `spec` for the required fields at the top two levels, so that the common slips fail at `kubectl apply`.
 * Rules cost the API server memory, and the provider checks every level anyway before a create.
 */
export function requiredRules(fields: Fields): Rule[] {
  return [
    ...rulesAt(fields, []),
    ...Object.entries(fields).flatMap(([name, field]) =>
      field.type === 'object' && isSettable(field) && isVisible(name, field)
        ? rulesAt(fieldsOfVariant(field, undefined), [name])
        : [],
    ),
  ];
}

function rulesAt(fields: Fields, parent: readonly string[]): Rule[] {
  const required = Object.entries(fields).filter(
    ([name, field]) => field.required && !field.readOnly && isVisible(name, field),
  );
  return required.map(([name, field]) => {
    const referenceFields = referenceFieldsOf(fields).filter(({ of }) => of === name);
    const ways = [
      ...(isSettable(field) ? [has('forProvider', ...parent, name), has('initProvider', ...parent, name)] : []),
      ...referenceFields.map((referenceField) => has('forProvider', ...parent, referenceField.name)),
      ...(parent.length > 0 ? [`!(${has('forProvider', ...parent)})`] : []),
    ];
    const shown = isSettable(field) ? name : (referenceFields[0]?.name ?? name);
    return [
      [NO_CREATE, ...ways].join(' || '),
      `spec.forProvider.${[...parent, shown].join('.')} is a required parameter`,
    ];
  });
}

/** CEL sees only fields that have a type, and a name that it can spell. */
function isVisible(name: string, { type, items }: Field): boolean {
  return /^[a-z][a-z\d]*$/i.test(name) && type !== 'any' && (!items || isVisible(name, items));
}

function has(...path: readonly string[]): string {
  const steps = path.map((name) => (RESERVED.test(name) ? `__${name}__` : name));
  return steps.map((_, depth) => `has(self.${steps.slice(0, depth + 1).join('.')})`).join(' && ');
}
