import { chmodSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { inProject, progress, runQuietly } from './project.js';

/**
 * Makes dist/ hold what src/ compiles to, and nothing else. The compiler writes elsewhere and each file is renamed into
 * place, so a failed build changes nothing, and a sandbox or a test run that is using dist/ never finds a file missing.
 */
export function compile() {
  progress('Building');
  mkdirSync(inProject('.cache'), { recursive: true });
  const staging = mkdtempSync(inProject('.cache', 'build-'));
  try {
    const tsc = inProject('node_modules/typescript/bin/tsc');
    runQuietly(process.execPath, [tsc, '--outDir', staging], 'The build failed. Fix the errors above.');
    moveOver(staging, inProject('dist'));
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}

/**
 * @param {string} source
 * @param {string} target
 */
function moveOver(source, target) {
  mkdirSync(target, { recursive: true });
  const names = readdirSync(source);
  for (const name of names) {
    const move = statSync(join(source, name)).isDirectory() ? moveOver : moveFile;
    move(join(source, name), join(target, name));
  }
  for (const name of readdirSync(target)) {
    if (!names.includes(name)) rmSync(join(target, name), { recursive: true, force: true });
  }
}

/**
 * @param {string} source
 * @param {string} target
 */
function moveFile(source, target) {
  if (readFileSync(source, 'utf8').startsWith('#!')) chmodSync(source, 0o755);
  renameSync(source, target);
}
