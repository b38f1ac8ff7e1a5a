#!/usr/bin/env node
import { isSupportedNode, OLDEST_NODE } from '../node-version.js';

// The rest is imported only afterwards: on an old Node, merely loading our dependencies crashes, and obscurely.
if (isSupportedNode(process.version)) {
  void import('./program.js').then(({ main }) => main());
} else {
  console.error(
    `armature needs Node ${OLDEST_NODE} or later, and this is ${process.version}. Put a newer one on PATH.`,
  );
  process.exitCode = 1;
}
