import { pino, type Logger } from 'pino';

/** Lines of JSON on standard error. */
export function createLog({ debug }: { readonly debug: boolean }): Logger {
  const formatters = { level: (level: string) => ({ level }) };
  const level = debug ? 'debug' : 'info';
  return pino({ level, formatters, base: null, timestamp: pino.stdTimeFunctions.isoTime }, process.stderr);
}
