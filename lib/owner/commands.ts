import { accessCommands } from './commands/access';
import { calibrationCommands } from './commands/calibration';
import { cardCommands } from './commands/cards';
import { connectionsCommands } from './commands/connections';
import { crewCommands } from './commands/crew';
import { deliveryCommands } from './commands/delivery';
import { historyCommands } from './commands/history';
import { memoryCommands } from './commands/memory';
import { needCommands } from './commands/needs';
import { payoffCommands } from './commands/payoff';
import { projectCommands } from './commands/projects';
import { runCommands } from './commands/runs';
import { settingsCommands } from './commands/settings';
import { spendCommands } from './commands/spend';
import { standingCommands } from './commands/standing';
import { steeringCommands } from './commands/steering';
import { teamCommands } from './commands/teams';
import { upkeepCommands } from './commands/upkeep';

/** Every owner command, once. Pages, the HTTP API and the CLI all come through here. */
export const COMMANDS = {
  ...settingsCommands,
  ...projectCommands,
  ...needCommands,
  ...runCommands,
  ...cardCommands,
  ...steeringCommands,
  ...teamCommands,
  ...payoffCommands,
  ...deliveryCommands,
  ...memoryCommands,
  ...crewCommands,
  ...calibrationCommands,
  ...accessCommands,
  ...upkeepCommands,
  ...historyCommands,
  ...spendCommands,
  ...standingCommands,
  ...connectionsCommands,
};
