/** The arguments and flags that several commands take. */
import { Argument, InvalidArgumentError, Option } from 'commander';

export function filesArgument(): Argument {
  return new Argument('<file...>', 'YAML or JSON files, directories of them, or - for standard input');
}

/** The first format is the default. */
export function outputOption(...formats: readonly string[]): Option {
  return new Option('-o, --output <format>', 'the format').choices(formats).default(formats[0]);
}

export function namespaceOption(description: string): Option {
  return new Option('-n, --namespace <name>', description).argParser((text) => {
    if (/^[a-z\d]([a-z\d-]{0,61}[a-z\d])?$/.test(text)) return text;
    throw new InvalidArgumentError('Expected up to 63 lower-case letters, digits and inner hyphens.');
  });
}

/** For a flag that can be repeated. */
export function collect(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}
