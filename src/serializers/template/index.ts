import { composeTemplate } from './compose.js';
import { Holes } from './holes.js';
import type { ArmTemplate, TemplateOptions, TemplateRequest } from './types.js';

export type { ArmTemplate, TemplateOptions, TemplateRequest };

/**
 * Writes requests as one ARM template, which sends what {@link toPutBody} gives for each. ARM evaluates none of their
 * text. Requests of one scope are deployed there, and a mix of scopes goes through nested deployments.
 */
export function toTemplate(
  requests: TemplateRequest | readonly TemplateRequest[],
  options: TemplateOptions = {},
): ArmTemplate {
  return composeTemplate([requests].flat(), new Holes(), options);
}
