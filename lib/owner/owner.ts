import type { z } from 'zod';
import { badInput } from '@/lib/core/problem';
import type { Owner } from './api';
import type { Command } from './command';
import { COMMANDS } from './commands';
import type { Context } from './context';

/** Our own messages are sentences that name their field. The library's name none. */
function explain({ issues: [issue] }: z.ZodError): string {
  const { message = 'The input is wrong.', path = [] } = issue ?? {};
  return message.endsWith('.') || path.length === 0 ? message : `${path.join('.')}: ${message}.`;
}

export function createOwner(context: Context): Owner {
  const checked = (command: Command) => async (input: unknown) => {
    const parsed = command.input.safeParse(input);
    if (!parsed.success) throw badInput(explain(parsed.error));
    return command.run(context, parsed.data);
  };
  return Object.fromEntries(
    Object.entries(COMMANDS).map(([name, command]) => [name, checked(command)]),
  ) as Owner;
}
