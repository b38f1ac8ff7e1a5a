import { textIn } from '../../json/access.js';
import { formatPath, type Path } from '../../json/path.js';
import { truncate } from '../../json/text.js';
import type { JsonObject } from '../../json/value.js';
import { messageOf } from '../../kube/errors.js';
import type { Manifest } from '../manifest.js';
import type { ReportedProblem } from '../problems.js';

/** Something wrong with one object. */
export interface Finding {
  readonly path: Path;
  readonly cause: string;
  readonly next: string;
  /** The field that a stray one was probably meant to be, whose absence is then no second problem. */
  readonly meant?: Path;
  /** The keyword of the schema that a value breaks, such as `pattern`, where `cause` is in ajv's words. */
  readonly keyword?: string;
}

const BEFORE_ADVICE = /[:;] (?=(?:expected|set|keep|remove|check|add|choose|correct) )/;

/** The provider's messages give the cause and then the next step, in one sentence. */
export function fromMessage(path: Path, message: string): Finding {
  const at = message.search(BEFORE_ADVICE);
  if (at < 0) return { path, cause: message, next: 'correct it' };
  return { path, cause: message.slice(0, at), next: message.slice(at + 2) };
}

/** Runs one of the provider's own checks, which throw. */
export function attempt(path: Path, check: () => unknown): Finding[] {
  try {
    check();
    return [];
  } catch (error) {
    return [fromMessage(path, messageOf(error))];
  }
}

const MAX_SHOWN = 400;

/** A finding, with where in its file it is. */
export function locate({ path, cause, next }: Finding, manifest: Manifest): ReportedProblem {
  const { file, object } = manifest;
  const field = truncate(formatPath(path), MAX_SHOWN);
  return { file, ...manifest.locate(path), object: nameOf(object), path: field, cause, next };
}

function nameOf(object: JsonObject): string | undefined {
  const shown = (...path: string[]): string => truncate(textIn(object, ...path), MAX_SHOWN);
  const [kind, namespace, name] = [shown('kind'), shown('metadata', 'namespace'), shown('metadata', 'name')];
  return [kind, namespace && name ? `${namespace}/${name}` : name].filter(Boolean).join(' ') || undefined;
}
