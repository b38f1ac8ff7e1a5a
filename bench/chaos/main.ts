/** Runs the built provider through seeded faults, and fails if an invariant does not hold. See docs/chaos.md. */
import { Command, Option } from 'commander';
import { count } from '../../dist/runtime/library/command/arguments.js';
import { messageOf } from '../../dist/testing/programs/index.js';
import { nameOf } from './estate.ts';
import { SAFEGUARDS } from './patches.ts';
import { run, withRig, type Result, type Rig, type Trial } from './run.ts';

interface Flags {
  readonly seed: number;
  readonly seeds: number;
  readonly objects: number;
  readonly realWaits: boolean;
  readonly without?: readonly string[];
}

const SHOWN = 10;

const { seed, seeds, without, ...size } = new Command('npm run chaos --')
  .option('--seed <number>', 'the first seed', count, 1)
  .option('--seeds <number>', 'how many seeds to run, one after another', count, 1)
  .option('--objects <number>', 'at least this many objects', count, 300)
  .option('--real-waits', 'leave every timeout, backoff and lease as it is in production', false)
  .addOption(
    new Option('--without <safeguard...>', 'remove each in turn, and succeed only if the checker notices').choices([
      ...Object.keys(SAFEGUARDS),
      'each',
    ]),
  )
  .parse()
  .opts<Flags>();

try {
  await withRig(async (rig) => {
    for (let each = seed; each < seed + seeds; each++) {
      const trial = { ...size, seed: each };
      if (!without) await expectPass(rig, trial);
      for (const name of without?.includes('each') ? Object.keys(SAFEGUARDS) : (without ?? []))
        await expectFailure(rig, trial, name);
    }
  });
} catch (error) {
  console.error(`error: ${messageOf(error)}`);
  process.exitCode = 1;
}

async function expectPass(rig: Rig, trial: Trial): Promise<void> {
  const title = `seed ${trial.seed}`;
  const result = await timed(rig, title, trial);
  report(`${title}: ${result.violations.length === 0 ? 'passed' : 'FAILED'}`, result);
  if (result.violations.length > 0) process.exitCode = 1;
}

async function expectFailure(rig: Rig, trial: Trial, name: string): Promise<void> {
  const { upholds, removal } = SAFEGUARDS[name]!;
  const title = `seed ${trial.seed} without ${name}`;
  const result = await timed(rig, title, { ...trial, removal });
  const isCaught = result.violations.some(({ invariant }) => invariant === upholds);
  report(`${title}: ${isCaught ? 'caught' : 'NOT CAUGHT'} by "${upholds}"`, result);
  if (!isCaught) process.exitCode = 1;
}

function timed(rig: Rig, title: string, trial: Trial): Promise<Result> {
  const began = Date.now();
  const progress = (message: string): void =>
    console.error(`${title}, ${Math.round((Date.now() - began) / 1000)} s: ${message}`);
  return run(rig, trial, progress).finally(() => progress('done'));
}

function report(headline: string, { objects, calls, tally, violations, evidence }: Result): void {
  const disturbances = Object.entries(tally).map(([name, times]) => `${name} ${times}`);
  console.log(`${headline}\n  ${objects} objects, ${calls} calls to ARM; ${disturbances.sort().join(', ')}`);
  for (const [invariant, group] of Map.groupBy(violations, (each) => each.invariant)) {
    console.log(`  "${invariant}" does not hold:`);
    for (const { member, message } of group.slice(0, SHOWN))
      console.log(`    ${member ? `${nameOf(member)}: ` : ''}${message}`);
    if (group.length > SHOWN) console.log(`    and ${group.length - SHOWN} more`);
  }
  if (evidence) console.log(`  Every call, object version and log line is in ${evidence}`);
}
