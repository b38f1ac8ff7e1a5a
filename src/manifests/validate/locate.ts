import { getAt } from '../../json/access.js';
import { formatPath } from '../../json/path.js';
import { truncate } from '../../json/text.js';
import type { JsonObject } from '../../json/value.js';
import type { Manifest } from '../manifest.js';
import type { ReportedProblem } from '../problems.js';
import type { Finding } from './finding.js';

const MAX_SHOWN = 400;

/** A finding, with where in its file it is. */
export function locate({ path, cause, next }: Finding, manifest: Manifest): ReportedProblem {
  const { file, object } = manifest;
  return {
    file,
    ...manifest.locate(path),
    object: nameOf(object),
    path: truncate(formatPath(path), MAX_SHOWN),
    cause,
    next,
  };
}

function nameOf(object: JsonObject): string | undefined {
  const [kind, namespace, name] = [['kind'], ['metadata', 'namespace'], ['metadata', 'name']].map((path) => {
    const value = getAt(object, path);
    return typeof value === 'string' ? truncate(value, MAX_SHOWN) : '';
  });
  return [kind, namespace && name ? `${namespace}/${name}` : name].filter(Boolean).join(' ') || undefined;
}
