import { existsSync, statSync } from 'node:fs';
import { inProject, progress, runQuietly } from './project.js';

const NPM_CI = [
  'ci',
  // Otherwise `prepare` would build now, and the caller again. No dependency needs its install script.
  '--ignore-scripts',
  // An outer npm hands its settings down, as in `npm install --global --omit=dev <this folder>`.
  '--include=dev',
  '--global=false',
  '--dry-run=false',
  '--no-audit',
  '--no-fund',
];

/** Installs the locked dependencies, unless they are there already. */
export function ensureDependencies() {
  if (areInstalled()) return;
  progress('Installing npm dependencies');
  runQuietly('npm', NPM_CI, '`npm ci` failed. Put right what it reports above, then try again.');
}

function areInstalled() {
  // npm writes this file last, so an interrupted install does not count.
  const receipt = statSync(inProject('node_modules/.package-lock.json'), { throwIfNoEntry: false });
  const lock = statSync(inProject('package-lock.json'), { throwIfNoEntry: false });
  const hasDevDependencies = existsSync(inProject('node_modules/typescript'));
  return hasDevDependencies && receipt !== undefined && receipt.mtimeMs >= (lock?.mtimeMs ?? 0);
}
