/** Prints how like Azure the emulator answers recorded writes, and fails if it falls below its floors. Usage: main.ts [FOLDER] */
import { resolve } from 'node:path';
import { isDefaultKind } from '../../dist/provider/kinds/default-kinds.js';
import kinds from '../../generated/index.json' with { type: 'json' };
import { markdownTable } from '../table.ts';
import { figuresOf, type Figures, type Share } from './figures.ts';
import { readWrites } from './recordings.ts';
import { replay } from './replay.ts';

const DEFAULT_FOLDER = resolve(import.meta.dirname, '../../../shared/arm-recordings');
/** The least shares for the default package's types. */
const FLOORS = [
  ['sent', 0.94],
  ['strict', 0.85],
] as const;
const PACKAGED = new Set(
  kinds.flatMap(({ service, kind, type }) => (isDefaultKind(service, kind) ? [type.toLowerCase()] : [])),
);

const ROWS: Readonly<Record<keyof Figures, string>> = {
  strict: 'Writes: same places',
  sent: 'Writes: same places among those sent',
  echo: 'The same, for a server that only echoes',
  azureAdded: "Azure's additions that it makes too",
  emulatorAdded: 'Its additions that Azure makes too',
};

try {
  const [folder = DEFAULT_FOLDER, ...extra] = process.argv.slice(2);
  if (extra.length > 0) throw new Error('expected one folder at most');
  // npm runs a script in the package's folder, wherever the user is.
  await report(resolve(process.env.INIT_CWD ?? '.', folder));
} catch (error) {
  console.error(`error: ${error instanceof Error ? error.message : String(error)}`);
  process.exitCode = 1;
}

async function report(folder: string): Promise<void> {
  const writes = await replay(readWrites(folder));
  const packaged = writes.filter(({ type }) => PACKAGED.has(type.toLowerCase()));
  const fitted = figuresOf(packaged);
  const columns = {
    'Default package (fitted)': fitted,
    'Other types (held out)': figuresOf(writes.filter((write) => !packaged.includes(write))),
  };
  const rows = (Object.keys(ROWS) as (keyof Figures)[]).map((name) => [
    ROWS[name],
    ...Object.values(columns).map((figures) => cell(figures[name])),
  ]);
  console.log(markdownTable([['Measure', ...Object.keys(columns)], ...rows]));
  for (const [name, floor] of FLOORS) {
    if (fitted[name].count < floor * fitted[name].of) {
      throw new Error(`for the fitted types, "${ROWS[name]}" is under ${100 * floor}%`);
    }
  }
}

function cell({ count, of }: Share): string {
  return of === 0 ? 'no cases' : `${((100 * count) / of).toFixed(1)}% (${count}/${of})`;
}
