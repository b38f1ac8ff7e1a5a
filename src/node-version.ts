/** This file is loaded before anything else, on whatever Node the user has, so it imports nothing. */

const [MAJOR, MINOR] = [22, 19];

export const OLDEST_NODE = `${MAJOR}.${MINOR}`;

/** Whether Armature runs on the Node that prints this for `--version`. */
export function isSupportedNode(version: string): boolean {
  const [major = 0, minor = 0] = version.replace(/^v/, '').split('.').map(Number);
  return major > MAJOR || (major === MAJOR && minor >= MINOR);
}
