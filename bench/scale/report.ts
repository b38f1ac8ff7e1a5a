import { markdownTable } from '../table.ts';
import { FIGURES, type FigureName } from './figures.ts';
import { judge, median, rounded, type Judgement, type Samples } from './judge.ts';
import type { Settings } from './settings.ts';

type Size = 'objects' | 'estate' | 'large' | 'polls';
type Scope = Pick<Settings, 'measures' | Size>;

/** Two tables in Markdown, of the targets and of what explains them, and the titles of the targets that were missed. */
export function report(samples: Samples, scope: Scope): { markdown: string; missed: string[] } {
  const fill = (text: string): string =>
    text.replace(/\{(objects|estate|large|polls)\}/g, (_, name: Size) => rounded(scope[name]));
  const rows = (Object.keys(FIGURES) as FigureName[])
    .filter((name) => FIGURES[name].of.some((measure) => scope.measures.includes(measure)))
    .map((name) => ({
      title: fill(FIGURES[name].title),
      cells: [cell(samples.armature[name]), cell(samples.baseline[name])],
      judgements: judge(name, samples),
    }));

  const targets = rows
    .filter(({ judgements }) => judgements.length > 0)
    .map(({ title, cells, judgements }) => [
      title,
      ...cells,
      fill(judgements.map(targetIn).join('; ')),
      judgements.map(verdictIn).join('; '),
    ]);
  const others = rows
    .filter(({ judgements, cells }) => judgements.length === 0 && cells.some(Boolean))
    .map(({ title, cells }) => [title, ...cells]);
  const tables = [
    [['Measure', 'Armature', 'Baseline', 'Target', 'Result'], ...targets],
    [['Figure', 'Armature', 'Baseline'], ...others],
  ];
  return {
    markdown: tables.flatMap((table) => (table.length > 1 ? markdownTable(table) : [])).join('\n\n'),
    missed: rows.flatMap(({ title, judgements }) =>
      judgements.some((each) => each.verdict === 'missed') ? title : [],
    ),
  };
}

/** The median, then the least and the greatest. */
function cell(values: readonly number[] = []): string {
  if (values.length === 0) return '';
  const [least, greatest] = [Math.min(...values), Math.max(...values)].map(rounded);
  const spread = values.length === 1 ? ' (one run)' : least === greatest ? '' : ` (${least}–${greatest})`;
  return rounded(median(values)) + spread;
}

function targetIn({ target: { is, limit, times, isBound } }: Judgement): string {
  const unit = times === undefined ? '' : ` × ${times === 'baseline' ? 'the baseline' : times.called}`;
  return `${limit === 0 ? 'none' : `${is} ${limit}`}${unit}${isBound ? ', in every run' : ''}`;
}

function verdictIn({ target, verdict, value }: Judgement): string {
  const word = verdict === 'missed' ? '**missed**' : verdict;
  return target.times && value !== undefined ? `${word} (${rounded(value)} ×)` : word;
}
