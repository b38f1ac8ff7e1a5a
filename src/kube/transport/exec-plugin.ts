import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { isatty } from 'node:tty';
import { isObject, member, tryParseJson } from '../../json/value.js';
import { messageOf } from '../errors.js';

/** A kubeconfig user's `exec`. */
export interface ExecConfig {
  readonly command: string;
  readonly args?: readonly string[] | null;
  readonly env?: readonly { readonly name: string; readonly value: string }[] | null;
  readonly apiVersion?: string;
  readonly installHint?: string;
  readonly interactiveMode?: 'Never' | 'IfAvailable' | 'Always';
  readonly provideClusterInfo?: boolean;
}

export interface ExecCredential {
  readonly token?: string;
  readonly clientCertificateData?: string;
  readonly clientKeyData?: string;
  readonly expirationTimestamp?: string;
}

/**
 * Runs a credential plugin as kubectl does. It shares our standard error, where kubelogin prints the code that its user
 * must enter, and a terminal's input.
 */
export async function runExecPlugin(exec: ExecConfig, cluster: object, signal: AbortSignal): Promise<ExecCredential> {
  const { command, args, apiVersion, installHint } = exec;
  const interactive = exec.interactiveMode !== 'Never' && isatty(0);
  const info = {
    apiVersion,
    kind: 'ExecCredential',
    spec: { interactive, ...(exec.provideClusterInfo && { cluster }) },
  };
  const own = Object.fromEntries((exec.env ?? []).map(({ name, value }) => [name, value]));
  const child = spawn(command, args ?? [], {
    env: { ...process.env, ...own, KUBERNETES_EXEC_INFO: JSON.stringify(info) },
    stdio: [interactive ? 'inherit' : 'ignore', 'pipe', 'inherit'],
  });
  try {
    const [printed] = await Promise.all([text(child.stdout), once(child, 'close', { signal })]);
    if (child.exitCode !== 0) throw new Error('it failed, and its own messages are on standard error');
    const credential = member(tryParseJson(printed), 'status');
    if (isObject(credential) && (credential.token || credential.clientCertificateData)) return credential;
    throw new Error('it printed no ExecCredential');
  } catch (error) {
    const isMissing = (error as NodeJS.ErrnoException).code === 'ENOENT';
    const reason = isMissing
      ? `it is not installed${installHint ? ` (${installHint.trim()})` : ''}`
      : messageOf(signal.reason ?? error);
    throw new Error(`the plugin ${command} gave none: ${reason}`, { cause: error });
  } finally {
    child.kill('SIGKILL');
    // A program that the plugin started may hold the pipe open.
    child.stdout.destroy();
  }
}
