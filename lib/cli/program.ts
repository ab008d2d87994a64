import { Command } from 'commander';
import manifest from '@/package.json';
import { addAccessCommands } from './commands/access';
import { addCalibrationCommands } from './commands/calibration';
import { addCardCommands } from './commands/cards';
import { addDeliveryCommands } from './commands/delivery';
import { addDownloadCommand } from './commands/download';
import { addMemoryCommands } from './commands/memory';
import { addPayoffCommands } from './commands/payoff';
import { addProjectCommands } from './commands/projects';
import { addRemoteCommands } from './commands/remote';
import { addRunCommands } from './commands/runs';
import { addServerCommands } from './commands/servers';
import { addStandingCommands } from './commands/standing';
import { addSteeringCommands } from './commands/steering';
import { addTeamCommands } from './commands/teams';
import { addUpkeepCommands } from './commands/upkeep';
import { EXAMPLES } from './examples';
import { refuseEmptyValues } from './misuse';
import { useJson } from './output';

export const program = new Command('headcount')
  .description('Runs teams of Claude agents under a spend cap that holds.')
  .version(manifest.version)
  // An option of each command and not of the program, which would take `--notes --json` for its own.
  .enablePositionalOptions()
  .exitOverride()
  .configureOutput({ outputError: () => {} })
  // Every command has options, so the list need not say so of each.
  .configureHelp({
    subcommandTerm: (command) => `${command.name()} ${command.usage()}`.replace(' [options]', ''),
  })
  .hook('preAction', (_program, command) => {
    useJson(command.optsWithGlobals().json === true);
    refuseEmptyValues(command);
  });

const GROUPS = {
  'Start and watch:': [addRunCommands, addStandingCommands],
  'Decide and steer:': [addCardCommands, addSteeringCommands, addTeamCommands],
  'Deliver:': [addDeliveryCommands, addDownloadCommand],
  'Projects and evidence:': [
    addProjectCommands,
    addMemoryCommands,
    addPayoffCommands,
    addCalibrationCommands,
  ],
  'People and other tools:': [addAccessCommands, addRemoteCommands],
  'This installation:': [addServerCommands, addUpkeepCommands],
};
for (const [heading, adders] of Object.entries(GROUPS)) {
  for (const add of adders) add(program.commandsGroup(heading));
}
program.helpCommand(true);

function addJsonOption(command: Command): void {
  command.option('--json', 'print one JSON value on stdout');
  command.commands.forEach(addJsonOption);
}
addJsonOption(program);

for (const command of [program, ...program.commands]) {
  const examples = EXAMPLES[command === program ? '' : command.name()];
  if (examples)
    command.addHelpText('after', `\nExamples:${examples.map((each) => `\n  headcount ${each}`).join('')}`);
}
