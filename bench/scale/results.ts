import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { rounded, type Samples } from './judge.ts';
import type { FigureName } from './figures.ts';
import { conditionsOf, type Conditions, type ProviderName, type Settings } from './settings.ts';

/** The samples so far. Each is printed and saved as it is taken, so a run that is cut short loses little. */
export class Results {
  readonly samples: Samples = { armature: {}, baseline: {} };
  readonly #file: string;
  readonly #settings: Settings;

  constructor(file: string, settings: Settings) {
    this.#file = file;
    this.#settings = settings;
    if (!settings.resume || !existsSync(file)) return;
    const { conditions, samples } = read(file);
    if (!isDeepStrictEqual(conditions, conditionsOf(settings))) {
      throw new Error(`${file} was taken with ${JSON.stringify(conditions)}: give the same flags, or drop --resume`);
    }
    this.samples = samples;
  }

  /** The numbers, from 0, of the runs that have yet to sample this figure. */
  due(provider: ProviderName, figure: FigureName, runs: number = this.#settings.runs): number[] {
    return Array.from({ length: runs }, (_, run) => run).slice(this.samples[provider][figure]?.length ?? 0);
  }

  add(provider: ProviderName, figures: Partial<Record<FigureName, number>>): void {
    const taken = Object.entries(figures).filter(([, value]) => Number.isFinite(value)) as [FigureName, number][];
    for (const [name, value] of taken) (this.samples[provider][name] ??= []).push(value);
    console.error(`  ${provider}: ${taken.map(([name, value]) => `${name} ${rounded(value)}`).join(', ')}`);

    const content = { conditions: conditionsOf(this.#settings), samples: this.samples };
    mkdirSync(dirname(this.#file), { recursive: true });
    writeFileSync(`${this.#file}.new`, JSON.stringify(content, undefined, 2));
    renameSync(`${this.#file}.new`, this.#file);
  }
}

function read(file: string): { conditions: Conditions; samples: Samples } {
  try {
    const { conditions, samples } = JSON.parse(readFileSync(file, 'utf8').trim());
    if (conditions && samples?.armature && samples.baseline) return { conditions, samples };
    throw new Error('it holds no samples');
  } catch (cause) {
    throw new Error(`cannot resume from ${file} (${String(cause)}): name another file, or drop --resume`, { cause });
  }
}
