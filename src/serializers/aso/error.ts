import { formatPath, type Path } from '../../json/path.js';

/** Why an ASO object cannot be read. `path` leads into that object. */
export class AsoError extends Error {
  readonly path: Path;
  readonly problem: string;
  readonly next: string;

  constructor(path: Path, problem: string, next: string) {
    super(`${formatPath(path)}: ${problem}; ${next}`);
    this.path = path;
    this.problem = problem;
    this.next = next;
  }
}
