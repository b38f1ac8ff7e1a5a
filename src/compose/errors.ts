import { formatPath, type Path } from '../json/path.js';
import type { Finding } from '../manifests/validate/finding.js';

/** All that is wrong with an App. It is thrown because an empty or partial result would read as "delete the rest". */
export class InvalidApp extends Error {
  /** Their paths lead into the App document. */
  readonly findings: readonly Finding[];

  constructor(findings: readonly Finding[]) {
    super(findings.map(({ path, cause, next }) => `${formatPath(path)}: ${cause}; ${next}`).join('\n'));
    this.findings = findings;
  }
}

export function entryPath(name: string, ...below: Path): Path {
  return ['spec', 'resources', name, ...below];
}

export function refuseAny(findings: readonly Finding[]): void {
  if (findings.length > 0) throw new InvalidApp(findings);
}

/** What `step` gives, or else why the App is invalid. */
export function orInvalid<T>(step: () => T): T | InvalidApp {
  try {
    return step();
  } catch (error) {
    if (error instanceof InvalidApp) return error;
    throw error;
  }
}
