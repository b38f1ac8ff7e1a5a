import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';

/** Where to look for programs, and whom to tell when it takes a while. */
export interface Search {
  readonly env: NodeJS.ProcessEnv;
  readonly progress?: (message: string) => void;
  readonly signal?: AbortSignal;
}

/** Every executable of that name on PATH, in order, as absolute paths. */
export function allOnPath(name: string, env: NodeJS.ProcessEnv): string[] {
  const folders = (env.PATH ?? '').split(delimiter).filter((folder) => folder !== '');
  return folders.map((folder) => resolve(folder, name)).filter(isExecutable);
}

export function onPath(name: string, env: NodeJS.ProcessEnv): string | undefined {
  return allOnPath(name, env)[0];
}

export function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
