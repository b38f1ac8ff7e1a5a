import { isAmong } from '../../azure/catalog/conditions.js';
import { overridesFor } from '../../azure/catalog/overrides.js';
import { ArmError } from '../../azure/http/errors/errors.js';

/** The error with the class and the advice that its type's overrides give it. */
export function asMeant(type: string, error: ArmError): ArmError {
  const rule = overridesFor(type).errors?.find(
    ({ status = error.status, code, message = '' }) =>
      status === error.status && (!code || isAmong(code, error.codes)) && new RegExp(message, 'i').test(error.message),
  );
  // Without a status, it was not ARM that answered.
  if (!rule || error.status === undefined) return error;
  const { refused, status, codes, targets, requeueAfterSeconds } = error;
  const message = [error.message, rule.advice].filter(Boolean).join('. ');
  return new ArmError(message, { class: rule.class, refused, status, codes, targets, requeueAfterSeconds });
}
