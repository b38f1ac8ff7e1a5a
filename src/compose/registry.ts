import { messageOf } from '../kube/errors.js';
import { builtIn } from './built-in/index.js';
import { checkModule } from './modules/check-module.js';
import type { Module, Modules } from './modules/module.js';

/** One item of a project's list. */
export interface ModuleSource {
  /** As it is listed. */
  readonly name: string;
  /** The default export of each of its files: a module, a list of them, or nothing. */
  readonly exports: readonly unknown[];
}

/** The built-in modules, with those of `sources` over them. Of two with one type, the later source's counts. */
export function modulesOf(sources: readonly ModuleSource[] = []): Modules {
  const all = [...Object.values(builtIn).map(toModule), ...sources.flatMap(modulesIn)];
  return new Map(all.map((module) => [module.type, module]));
}

function modulesIn({ name, exports }: ModuleSource): Module[] {
  try {
    const modules = exports
      .flat()
      .filter((each) => each !== undefined)
      .map(toModule);
    if (modules.length === 0) throw new Error('it has no module; make a module, or a list of them, the default export');
    const duplicate = modules.find((module) => modules.some((other) => other !== module && other.type === module.type));
    if (duplicate) throw new Error(`it has two modules of the type ${duplicate.type}; remove one`);
    return modules;
  } catch (cause) {
    throw new Error(`cannot use the modules of ${name}: ${messageOf(cause)}`, { cause });
  }
}

function toModule(candidate: unknown): Module {
  checkModule(candidate);
  return candidate as Module;
}
