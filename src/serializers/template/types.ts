import type { Json, JsonObject } from '../../json/value.js';
import type { ArmRequest } from '../request.js';

/** One resource of a template. */
export interface TemplateRequest extends ArmRequest {
  /** The IDs of what must be deployed first. Those of other requests count, and parents need not be listed. */
  readonly dependsOn?: readonly string[];
}

/** The options of {@link toTemplate}. */
export interface TemplateOptions {
  /** Where ARM keeps the records of nested deployments above group scope. The default is the outer one's location. */
  readonly location?: string;
}

/** A template, and what it takes to deploy it. */
export interface ArmTemplate {
  /** Holds no secret. */
  readonly template: JsonObject;
  /** Where to deploy it: the ID of a resource group, a subscription or a management group, or `/` for the tenant. */
  readonly scope: string;
  /** The secrets, in the form that a Deployment's `properties.parameters` takes. */
  readonly parameters: Readonly<Record<string, { readonly value: Json }>>;
}
