import type { JsonObject } from '../json/value.js';

/** Which resource, and which version of its API to speak. */
export interface ArmTarget {
  readonly id: string;
  /** The bare ARM type. */
  readonly type: string;
  readonly apiVersion: string;
}

/** A resource as its user wants it. Nothing past this point knows what shape of manifest it came from. */
export interface ArmRequest extends ArmTarget {
  readonly body: JsonObject;
  /** Values that are sent with a create, and afterwards left to Azure and to others. */
  readonly initialBody: JsonObject;
  /** The paths in `body` that hold secrets. */
  readonly secretPaths: readonly string[];
}
