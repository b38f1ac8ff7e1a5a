import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Emulator } from '../../dist/testing/emulator/index.js';
import { withoutAzure } from '../../dist/testing/sandbox/environment.js';
import { COMMAND } from '../../dist/testing/sandbox/provider-process.js';

export interface Run {
  readonly stdout: string;
  readonly stderr: string;
  readonly seconds: number;
  readonly cpuSeconds: number;
  readonly peakMiB: number;
}

const USAGE =
  'data:text/javascript,process.on("exit",()=>console.error("\\n"+JSON.stringify(process.resourceUsage())))';

/** Runs the built command against `azure`, whatever it exits with. */
export function armature(azure: Emulator, folder: string, args: readonly string[]): Promise<Run> {
  const authorities = join(folder, 'emulator.pem');
  writeFileSync(authorities, azure.ca);
  const env = {
    ...withoutAzure(process.env),
    NODE_EXTRA_CA_CERTS: authorities,
    AZURE_TENANT_ID: azure.credentials.tenantId,
    AZURE_CLIENT_ID: azure.credentials.clientId,
    AZURE_CLIENT_SECRET: azure.credentials.clientSecret,
    AZURE_SUBSCRIPTION_ID: azure.credentials.subscriptionId,
    AZURE_AUTHORITY_HOST: azure.url,
    AZURE_RESOURCE_MANAGER_ENDPOINT: azure.url,
  };
  const start = performance.now();
  return new Promise((resolve, reject) => {
    execFile(
      process.execPath,
      ['--import', USAGE, COMMAND, ...args],
      { env, maxBuffer: Infinity },
      (error, stdout, all) => {
        const end = all.lastIndexOf('\n{"userCPUTime"');
        if (end < 0 || stdout === '') return reject(new Error(`armature ${args[0]} failed: ${all}`, { cause: error }));
        const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(all.slice(end)) as NodeJS.ResourceUsage;
        const seconds = (performance.now() - start) / 1000;
        resolve({
          stdout,
          stderr: all.slice(0, end),
          seconds,
          cpuSeconds: (userCPUTime + systemCPUTime) / 1e6,
          peakMiB: maxRSS / 1024,
        });
      },
    );
  });
}
