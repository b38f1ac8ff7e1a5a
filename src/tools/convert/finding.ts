import type { Path } from '../../json/path.js';
import type { Finding } from '../../manifests/validate/finding.js';

/** Something that could not be carried over. `path` leads into the ASO object. */
export interface ConversionFinding extends Finding {
  /** The object's position in the input. */
  readonly index: number;
  /** After an error the object is left out. After a warning it is converted, and something is left for its user to do. */
  readonly severity: 'error' | 'warning';
}

export type Warn = (path: Path, cause: string, next: string) => void;
