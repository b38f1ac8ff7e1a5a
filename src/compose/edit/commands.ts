/** `add`, `swap` and `remove`, from the file to the file. */
import { dirname } from 'node:path';
import { columns, printable, printableJson } from '../../json/printable.js';
import { compose, type Composition } from '../engine/compose.js';
import { InvalidApp, orInvalid } from '../errors.js';
import { loadModules } from '../load.js';
import type { Modules } from '../modules/module.js';
import { appIn, checkStart, composeAt, openApp, startApp, type AppFile, type Start } from './app-file.js';
import { effectsOf } from './effects.js';
import { addEntry, moduleOf, removeEntry, swapEntry, type Addition, type Choice, type Edit } from './entries.js';
import { formatEffects } from './format.js';
import { askAddition, askStart, defaultName, sortedModules } from './questions.js';
import { rewrite } from './rewrite.js';
import { save } from './save.js';
import { readSource } from './source.js';
import type { Terminal } from './terminal.js';

export interface Session {
  readonly file: string;
  readonly dryRun?: boolean | undefined;
  readonly output: 'text' | 'json';
  readonly print: (text: string) => void;
  /** Without one, nothing is asked. */
  readonly terminal?: Terminal | undefined;
}

const NOTHING: Composition = { resources: [], uses: [] };
const NOT_COMPARED = 'The App was invalid before, so there is nothing to compare it with. armature plan asks Azure.';

export async function add(given: Partial<Addition>, start: Start, session: Session): Promise<void> {
  const { file, terminal } = session;
  const modules = await loadModules(dirname(file));
  if (given.type !== undefined) moduleOf(given.type, modules);
  const source = readSource(file);
  const found = appIn(source);
  if (found) checkStart(found, start);
  const app = found ?? startApp(source, terminal ? await askStart(terminal, file, start) : start);
  const { object } = app.manifest;
  const addition = terminal ? await askAddition(terminal, object, given, modules) : withDefaults(given);
  const edit = addEntry(object, addition, modules);
  const started =
    found || terminal ? [] : [`This starts an App. Check its name and location in ${file} before you apply it.`];
  await carryOut(app, { ...edit, notes: [...started, ...edit.notes] }, modules, session);
}

export async function swap(choice: Choice, session: Session): Promise<void> {
  const app = openApp(session.file);
  const modules = await loadModules(dirname(session.file));
  const edit = swapEntry(app.manifest.object, choice, modules);
  await carryOut(app, { ...edit, notes: [...edit.notes, 'A swap moves no data.'] }, modules, session);
}

export async function remove(name: string, session: Session): Promise<void> {
  const app = openApp(session.file);
  await carryOut(app, removeEntry(app.manifest.object, name), await loadModules(dirname(session.file)), session);
}

export async function listTypes({ file, output, print }: Session): Promise<void> {
  const modules = sortedModules(await loadModules(dirname(file)));
  const types = modules.map(({ type, description, inputs, access }) => ({ type, description, inputs, access }));
  const rows = types.map(({ type, description }) => [type, description]);
  print(output === 'json' ? printableJson({ types }) : printable(columns(rows).map((line) => line.trimStart())));
}

function withDefaults({ type, name, settings = [], ...rest }: Partial<Addition>): Addition {
  if (type === undefined) {
    throw new Error('name a type, as in armature add db.postgres orders; armature add --list shows them all');
  }
  return { ...rest, type, name: name ?? defaultName(type), settings };
}

async function carryOut(app: AppFile, edit: Edit, modules: Modules, session: Session): Promise<void> {
  const { file, dryRun, output, print, terminal } = session;
  const after = composeAt(app, modules, edit.app);
  const text = rewrite({ file, text: app.text }, app.manifest.object, edit.app);
  // An edit may be what mends the App.
  const before = app.text === app.source.text ? orInvalid(() => compose(app.manifest.object, modules)) : NOTHING;
  const effects = before instanceof InvalidApp ? undefined : effectsOf(before, after);
  const notes = effects ? edit.notes : [...edit.notes, NOT_COMPARED];
  const losesData = effects?.removed.some(({ holdsData, fate }) => holdsData && fate === 'deleted');

  const preview = (effects ? formatEffects(effects) : '') + printable(notes);
  if (output === 'text') print(preview);
  if (!dryRun) {
    if (terminal && !(await terminal.confirm(`Write ${file}?`, !losesData))) {
      throw new Error('cancelled; nothing was changed');
    }
    save([{ source: app.source, text }], file);
  }
  const outcome = dryRun ? `${file} is unchanged.` : `Wrote ${file}. Nothing changes in Azure until it is applied.`;
  print(output === 'json' ? printableJson({ file, written: !dryRun, ...effects, notes }) : printable([outcome]));
}
