import { accessCommands } from './commands/access';
import { allowanceCommands } from './commands/allowances';
import { calibrationCommands } from './commands/calibration';
import { cardCommands } from './commands/cards';
import { checkoutCommands } from './commands/checkout';
import { connectionsCommands } from './commands/connections';
import { crewCommands } from './commands/crew';
import { deliveryCommands } from './commands/delivery';
import { downloadCommands } from './commands/downloads';
import { historyCommands } from './commands/history';
import { mcpServerCommands } from './commands/mcp-servers';
import { memoryCommands } from './commands/memory';
import { messageCommands } from './commands/messages';
import { needCommands } from './commands/needs';
import { orderCommands } from './commands/orders';
import { payoffCommands } from './commands/payoff';
import { projectCommands } from './commands/projects';
import { runCommands } from './commands/runs';
import { settingsCommands } from './commands/settings';
import { spendCommands } from './commands/spend';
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
  ...messageCommands,
  ...steeringCommands,
  ...teamCommands,
  ...payoffCommands,
  ...deliveryCommands,
  ...checkoutCommands,
  ...downloadCommands,
  ...memoryCommands,
  ...crewCommands,
  ...calibrationCommands,
  ...accessCommands,
  ...upkeepCommands,
  ...historyCommands,
  ...spendCommands,
  ...allowanceCommands,
  ...orderCommands,
  ...connectionsCommands,
  ...mcpServerCommands,
};
