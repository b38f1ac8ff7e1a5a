/** etcd takes 1.5 MiB for one object. These share that out, and keep one object from taking the process's time. */
import { KIB, type Bounds } from '../json/size.js';

export const SPEC: Bounds = { bytes: 512 * KIB, depth: 100 };
/** `forProvider` with its references, secret inputs and templates filled in. */
export const RESOLVED: Bounds = { bytes: 4 * KIB * KIB, depth: SPEC.depth };
export const AT_PROVIDER: Bounds = { bytes: 256 * KIB, depth: SPEC.depth };

/** The API server's own limit, on all of an object's annotations together. */
export const ANNOTATION_BYTES = 256 * KIB;
/** A client's state may mirror the spec, a few levels down. */
export const RECORD: Bounds = { bytes: 2 * ANNOTATION_BYTES, depth: 2 * SPEC.depth };
/** Kept free before a write, for an operation's URL and an error. */
export const ANSWER_BYTES = 24 * KIB;

/** Of each list of paths in status, or in the record of a write. */
export const LISTED_PATHS = 1000;
/** Of one object's differing paths, each of which is a series in a metric. */
export const MEASURED_PATHS = 10;

export const MESSAGE_LENGTH = 4096;
/** Of each old and new value in the record of a write. */
export const RECORDED_VALUE_LENGTH = 1024;
