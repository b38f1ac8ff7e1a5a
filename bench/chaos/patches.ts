/** Changes to a copy of the build. The product has no switch for any of them. */
import { cp, readFile, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Invariant } from './check.ts';

/** A file in `dist/`, text that occurs in it once, and what replaces that. */
export type Patch = readonly [file: string, text: string, replacement: string];

const ROOT = join(import.meta.dirname, '../..');

/** Waits of minutes become seconds. No decision changes. */
export const SHORT_WAITS: readonly Patch[] = [
  ['kube/leader/leader.js', 'retryMs: 2000', 'retryMs: 500'],
  ['kube/controller/queue.js', 'maxMs: 60_000', 'maxMs: 4000'],
  ['kube/watch/list-watch.js', 'maxMs: 15_000', 'maxMs: 2000'],
  ['external/arm/machine/waits.js', 'READ_LAG_SECONDS = 120', 'READ_LAG_SECONDS = 3'],
  [
    'external/arm/machine/backoff.js',
    'backoffSeconds(cause.class, count))',
    'Math.min(backoffSeconds(cause.class, count), 3))',
  ],
];

interface Safeguard {
  /** What the checker must report without it. */
  readonly upholds: Invariant;
  readonly removal: readonly Patch[];
}

export const SAFEGUARDS: Readonly<Record<string, Safeguard>> = {
  'intent-before-write': {
    upholds: 'converged',
    removal: [['external/arm/client.js', 'await store.save(decision.next);', '']],
  },
  baseline: {
    upholds: 'quiet',
    removal: [
      [
        'external/arm/machine/present.js',
        'assess({ ...wanted, observed, baseline })',
        'assess({ ...wanted, observed, baseline: baseline && { ...baseline, differences: {} } })',
      ],
    ],
  },
  orphaning: {
    upholds: 'nothing lost',
    removal: [
      [
        'runtime/managed/reconcile/reconcile.js',
        "policies.allows('Delete') && hasFinalizer(resource)",
        'hasFinalizer(resource)',
      ],
    ],
  },
  'proof-of-absence': {
    upholds: 'nothing leaked',
    removal: [
      [
        'external/arm/reads/gather.js',
        '(await read()) ?? (isUnexpected ?',
        '(await read().catch(() => undefined)) ?? (isUnexpected && !call.deleting ?',
      ],
    ],
  },
  'one-owner': {
    upholds: 'nothing duplicated',
    removal: [
      [
        'runtime/managed/ownership/owners.js',
        'of: (resourceId) => rival(normalize(resourceId))',
        'of: () => undefined',
      ],
    ],
  },
  'adoption-check': {
    upholds: 'nothing foreign touched',
    removal: [['external/arm/machine/ownership.js', 'if (isAskedFor || reattached)', 'if (true)']],
  },
  'contents-check': {
    upholds: 'nothing foreign touched',
    removal: [['external/arm/reads/gather.js', 'contents.checkEmpty(target, call)', 'Promise.resolve()']],
  },
  'copy-check': {
    upholds: 'nothing lost',
    removal: [['runtime/managed/ownership/copies.js', 'if (isConfirmed(secret))', 'if (true)']],
  },
  'loss-check': {
    upholds: 'nothing lost',
    removal: [['external/arm/machine/absent.js', 'holdsData(wanted) && !recreate', 'false']],
  },
  'read-back': {
    upholds: 'truthful',
    removal: [
      [
        'runtime/managed/reconcile/steps.js',
        'const delay = delayAskedBy(result);\n    if (ready',
        'result.requeueAfterSeconds = undefined;\n    const delay = undefined;\n    if (ready',
      ],
    ],
  },
  redaction: {
    upholds: 'secrets kept',
    removal: [
      [
        'json/redact.js',
        'export function redact(text, secrets) {',
        'export function redact(text, secrets) { return text;',
      ],
    ],
  },
};

/** Copies the build into `folder`, patches it, and resolves to the path of its command. */
export async function patchedBuild(folder: string, patches: readonly Patch[]): Promise<string> {
  await cp(join(ROOT, 'dist'), join(folder, 'dist'), { recursive: true, filter: (path) => !path.endsWith('.d.ts') });
  for (const name of ['node_modules', 'generated', 'overrides', 'package.json']) {
    await symlink(join(ROOT, name), join(folder, name));
  }
  for (const [file, text, replacement] of patches) {
    const path = join(folder, 'dist', file);
    const parts = (await readFile(path, 'utf8')).split(text);
    if (parts.length !== 2)
      throw new Error(`dist/${file} has "${text}" ${parts.length - 1} times, not once; update bench/chaos/patches.ts`);
    await writeFile(path, parts.join(replacement));
  }
  return join(folder, 'dist/cli/main.js');
}
