import { z } from 'zod';
import { refused } from '@/lib/core/problem';
import { abandon } from '@/lib/supervisor/assignments/abandon';
import { workOutFor } from '@/lib/supervisor/team/hierarchy';
import { deliver } from '@/lib/supervisor/team/inbox';
import { defineTool } from '@/lib/supervisor/tool';
import { handle } from './fields';
import { MANAGERS } from './kits';

export const stop = defineTool({
  name: 'stop',
  kits: MANAGERS,
  effect: 'talks',
  input: z.object({ handle, reason: z.string().max(2000).default('Its work is no longer needed.') }),
  activity: ({ handle }) => `Stopping @${handle}`,
  run:
    ({ handle, reason }) =>
    (state, manager) => {
      const assignment = workOutFor(state, manager).find(
        ({ head, reportsTo }) => head === handle && reportsTo === manager.handle,
      );
      if (!assignment)
        throw refused(`@${handle} has no work out for you. You can stop only your own workers.`);
      const why = `Stopped by @${manager.handle}: ${reason}`;
      abandon(state, assignment, why);
      const worker = state.findAgent(handle);
      if (!worker) return `The hire of @${handle} is withdrawn.`;
      deliver(state, worker, why, 'never');
      return `Stopped @${handle}. It keeps its files and conversation, and a directive would start it again.`;
    },
});
