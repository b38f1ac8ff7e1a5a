/** The first program in a pod's network namespace. It opens the ways in and out, then runs the pod's command. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { openSync } from 'node:fs';
import type { PodPlan } from './network.js';
import { relay } from './relay.js';

const { relays, command, infoFile } = JSON.parse(process.argv[2] ?? '') as PodPlan;
for (const [from, to] of relays) await relay(from, to);

const [program = '', ...args] = command;
const child = spawn(program, args, { stdio: ['ignore', 'inherit', 'inherit', openSync(infoFile, 'w')] });
const [code] = (await once(child, 'exit')) as [number | null];
process.exit(code ?? 1);
