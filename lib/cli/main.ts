import { Command, CommanderError } from 'commander';
import { badInput } from '@/lib/core/problem';
import manifest from '@/package.json';
import { addAccessCommands } from './commands/access';
import { addCalibrationCommands } from './commands/calibration';
import { addCardCommands } from './commands/cards';
import { addDeliveryCommands } from './commands/delivery';
import { addMemoryCommands } from './commands/memory';
import { addPayoffCommands } from './commands/payoff';
import { addProjectCommands } from './commands/projects';
import { addRunCommands } from './commands/runs';
import { addServerCommands } from './commands/servers';
import { addSteeringCommands } from './commands/steering';
import { addTeamCommands } from './commands/teams';
import { addUpkeepCommands } from './commands/upkeep';
import { flushOutput, printFailure, useJson } from './output';

const program = new Command('headcount')
  .description('Runs teams of Claude agents under a spend cap that holds.')
  .version(manifest.version)
  // An option of each command and not of the program, which would take `--notes --json` for its own.
  .enablePositionalOptions()
  .exitOverride()
  .configureOutput({ outputError: () => {} })
  .hook('preAction', (_program, command) => useJson(command.optsWithGlobals().json === true));

addServerCommands(program);
addRunCommands(program);
addCardCommands(program);
addSteeringCommands(program);
addTeamCommands(program);
addPayoffCommands(program);
addDeliveryCommands(program);
addMemoryCommands(program);
addCalibrationCommands(program);
addProjectCommands(program);
addAccessCommands(program);
addUpkeepCommands(program);

function addJsonOption(command: Command): void {
  command.option('--json', 'print one JSON value on stdout');
  command.commands.forEach(addJsonOption);
}
addJsonOption(program);

function explainMisuse({ code, message }: CommanderError): string {
  const cause = code === 'commander.help' ? 'name a command' : message.replace(/^error: /, '');
  const sentence = cause.charAt(0).toUpperCase() + cause.slice(1).replace('\n', ' ');
  return `${sentence.replace(/([^.)])$/, '$1.')} See \`headcount help\`.`;
}

try {
  // A guess that serves until the arguments have been parsed, in case they cannot be.
  useJson(process.argv.includes('--json'));
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) printFailure(error);
  else if (error.exitCode !== 0) printFailure(badInput(explainMisuse(error)));
}
await flushOutput();
// Next and the database drivers leave timers behind.
process.exit();
