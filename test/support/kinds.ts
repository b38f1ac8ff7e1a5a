import { createHash } from 'node:crypto';
import { CATALOG } from '../../src/azure/catalog/catalog.js';
import { isDefaultKind } from '../../src/provider/kinds/default-kinds.js';
import { sample } from './sample.js';

const isDrawn = (name: string) => createHash('sha256').update(name).digest().readUInt32BE() % 20 === 0;

/** Every kind under `ARMATURE_EVERY_KIND=1`, as in CI. Otherwise those of the default package, and the same twentieth of the rest. */
export const KINDS_UNDER_TEST = sample(
  CATALOG.kinds.filter(
    ({ service, kind }) =>
      process.env.ARMATURE_EVERY_KIND === '1' || isDefaultKind(service, kind) || isDrawn(`${service}/${kind}`),
  ),
);
