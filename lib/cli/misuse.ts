import type { Command, CommanderError } from 'commander';
import { badInput } from '@/lib/core/problem';

/** Here "" means none, or the server says better what is missing. */
const MAY_BE_EMPTY = [
  'need',
  'name',
  'text',
  'notes',
  'reason',
  'answer',
  'referee',
  'setup',
  'deploy',
  'deployCheck',
];

/** An unset shell variable must not stand for the present folder, or for an option that was left out. */
export function refuseEmptyValues(command: Command): void {
  const refuse = (name: string, shown: string, value: unknown) => {
    if (value === '' && !MAY_BE_EMPTY.includes(name))
      throw badInput(
        `${shown} is empty. Give it a value, and check any shell variable that should hold one.`,
      );
  };
  for (const [at, argument] of command.registeredArguments.entries())
    refuse(argument.name(), argument.name().toUpperCase(), command.processedArgs[at]);
  for (const option of command.options) {
    const name = option.attributeName();
    if (command.getOptionValueSource(name) === 'cli')
      refuse(name, option.long ?? name, command.getOptionValue(name));
  }
  if (command.parent) refuseEmptyValues(command.parent);
}

/** The commands that the arguments name, from the program down. */
function pathFrom(command: Command): Command[] {
  const next = command.commands.find((each) => each.name() === command.args[0]);
  return [command, ...(next ? pathFrom(next) : [])];
}

/** Commander's complaint as one line, with the help that answers it. */
export function explainMisuse(program: Command, { code, message }: CommanderError): string {
  const path = pathFrom(program);
  const { commands, args } = path.at(-1) ?? program;
  let cause = message.replace(/^error: /, '').replace('\n', ' ');
  if (code === 'commander.help') cause = 'name a command';
  if (code === 'commander.excessArguments')
    cause =
      commands.length > 0 ? `unknown command '${args[0]}'` : `${cause} Put quotes around text with spaces`;
  const sentence = cause.charAt(0).toUpperCase() + cause.slice(1).replace(/([^.)])$/, '$1.');
  return `${sentence} See \`${path.map((each) => each.name()).join(' ')} --help\`.`;
}
