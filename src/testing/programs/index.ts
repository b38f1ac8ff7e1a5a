// The bootstrap in scripts/ loads this folder before it has a supported Node, so it keeps to Node 20's built-ins.
export { findKubernetes, type KindPrograms, type NativePrograms } from './kubernetes.js';
export { findNode } from './node.js';
export { messageOf, run } from './run.js';
export { onPath } from './search.js';
