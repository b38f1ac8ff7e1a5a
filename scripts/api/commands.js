// Every command line: Armature's, that of a provider made with the library, and the function's. Hidden flags count too.
import { Command } from 'commander';
import { createProgram } from '../../dist/cli/program.js';
import { addFunctionFlags } from '../../dist/compose/function/flags.js';
import { programOf } from '../../dist/runtime/library/command/program.js';

export function commandsReport() {
  const programs = [
    createProgram(),
    programOf({ name: 'provider-example', group: 'example.org' }),
    addFunctionFlags(new Command('function-armature')),
  ];
  return programs.flatMap((program) => sectionsOf(program, [])).join('\n');
}

function sectionsOf(command, parents) {
  const names = [...parents, command.name()];
  const usage = [...names, ...command.registeredArguments.map(argumentOf)].join(' ');
  const flags = command.options.toSorted((a, b) => (a.long < b.long ? -1 : 1)).map((option) => `  ${flagOf(option)}\n`);
  return [`${usage}\n${flags.join('')}`, ...command.commands.flatMap((each) => sectionsOf(each, names))];
}

function argumentOf(argument) {
  const name = argument.name() + (argument.variadic ? '...' : '');
  return argument.required ? `<${name}>` : `[${name}]`;
}

function flagOf({
  flags,
  mandatory,
  argChoices,
  defaultValue,
  defaultValueDescription,
  envVar,
  conflictsWith,
  implied,
}) {
  const facts = [
    mandatory && 'required',
    argChoices && `one of ${argChoices.join(', ')}`,
    defaultValue !== undefined && `default ${defaultValueDescription ?? JSON.stringify(defaultValue)}`,
    envVar && `or $${envVar}`,
    conflictsWith.length > 0 && `not with ${conflictsWith.join(', ')}`,
    implied && `implies ${Object.keys(implied).join(', ')}`,
  ].filter(Boolean);
  return facts.length > 0 ? `${flags}  (${facts.join('; ')})` : flags;
}
