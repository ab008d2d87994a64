import type { z } from 'zod';
import { badInput } from '@/lib/core/problem';
import type { CommandName, Owner } from './api';
import { cardCommands } from './commands/cards';
import { needCommands } from './commands/needs';
import { payoffCommands } from './commands/payoff';
import { projectCommands } from './commands/projects';
import { runCommands } from './commands/runs';
import { settingsCommands } from './commands/settings';
import { steeringCommands } from './commands/steering';
import { teamCommands } from './commands/teams';
import type { Commands, Context } from './context';
import { inputs } from './inputs';

const COMMANDS: Commands = {
  ...settingsCommands,
  ...projectCommands,
  ...needCommands,
  ...runCommands,
  ...cardCommands,
  ...steeringCommands,
  ...teamCommands,
  ...payoffCommands,
};

/** Our own messages are sentences that name their field. The library's name none. */
function explain({ issues: [issue] }: z.ZodError): string {
  const { message = 'The input is wrong.', path = [] } = issue ?? {};
  return message.endsWith('.') || path.length === 0 ? message : `${path.join('.')}: ${message}.`;
}

export function createOwner(context: Context): Owner {
  const checked = (name: CommandName) => async (input: unknown) => {
    const parsed = inputs[name].safeParse(input);
    if (!parsed.success) throw badInput(explain(parsed.error));
    // Both tables share their keys, which the compiler cannot follow.
    return (COMMANDS[name] as (context: Context, input: unknown) => Promise<unknown>)(context, parsed.data);
  };
  const names = Object.keys(inputs) as CommandName[];
  return Object.fromEntries(names.map((name) => [name, checked(name)])) as Owner;
}
