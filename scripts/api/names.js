// The strings that users' objects, scripts and dashboards match on. They are read off the source, so a new one shows too.
import { globSync, readFileSync } from 'node:fs';
import { Registry } from 'prom-client';
import { STATE_FILE } from '../../dist/compose/edit/state.js';
import { OWNER_TAG } from '../../dist/external/arm/owner-tag.js';
import { ArmMetrics } from '../../dist/provider/metrics.js';
import { Metrics } from '../../dist/runtime/managed/metrics.js';
import { inProject } from '../lib/project.js';

export function namesReport() {
  const sections = {
    'Annotations, labels, finalizers and Secret types': found(
      '{runtime,library,provider,compose}',
      /'((?:armature\.|connection\.)?crossplane\.io\/[\w-]+|(?:finalizer\.\w+|in-use)\.crossplane\.io)'/g,
    ),
    'Tags in Azure': [OWNER_TAG],
    Files: [STATE_FILE],
    'Reasons of conditions and events': found(
      '{runtime,compose/function}',
      /(?:reason: |normal\(|warn\(|reason = .*\? )'([A-Z]\w+)'/g,
      /reason = .* : '([A-Z]\w+)'/g,
    ),
    Metrics: metrics(),
    'Environment variables, beside those of flags': found(
      '{cli,provider,testing}',
      /(?:env\.|')((?:ARMATURE|AZURE)_[A-Z_]+)\b/g,
      /^ +((?:ARMATURE|AZURE)_[A-Z_]+):/gm,
    ),
  };
  const sectionOf = ([title, names]) => [title, ...[...new Set(names)].map(String).sort()].join('\n  ');
  return `${Object.entries(sections).map(sectionOf).join('\n\n')}\n`;
}

function found(folders, ...patterns) {
  const files = globSync(`src/${folders}/**/*.ts`, { cwd: inProject() });
  const source = files.map((file) => readFileSync(inProject(file), 'utf8')).join('\n');
  return patterns.flatMap((pattern) => [...source.matchAll(pattern)].map(([, name]) => name));
}

function metrics() {
  const registry = new Registry();
  new Metrics(registry);
  for (const metric of new ArmMetrics().all) registry.registerMetric(metric);
  return registry.getMetricsAsArray().map(({ name, type, labelNames }) => `${name}{${labelNames.join()}}  ${type}`);
}
