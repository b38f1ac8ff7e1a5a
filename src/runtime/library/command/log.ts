import { pino, type Logger } from 'pino';
import { printable } from '../../../json/printable.js';

/** Lines of JSON on standard error. */
export function createLog({ debug }: { readonly debug: boolean }): Logger {
  const formatters = { level: (level: string) => ({ level }) };
  const level = debug ? 'debug' : 'info';
  // JSON leaves direction marks and a terminal's 8-bit controls as they are, and a message can quote a tenant's text.
  const hooks = { streamWrite: (line: string) => printable([line.trimEnd()]) };
  return pino({ level, formatters, hooks, base: null, timestamp: pino.stdTimeFunctions.isoTime }, process.stderr);
}
