import { formatProblems } from '../problems.js';
import { count } from '../../json/printable.js';
import type { Report } from './validate.js';

export function formatText({ checked, skipped, problems }: Report): string {
  const others = skipped > 0 ? `, ${skipped} of other APIs skipped` : '';
  const summary = `${count(checked, 'object')} checked${others}: ${count(problems.length, 'problem')}`;
  return `${formatProblems(problems)}${summary}\n`;
}
