import { z } from 'zod';
import { refused } from '@/lib/core/problem';
import { prompt } from '@/lib/core/prompt';
import { send } from '@/lib/supervisor/team/messages';
import { defineTool } from '@/lib/supervisor/tool';
import { handle } from './fields';
import { MANAGERS } from './kits';
import { workerOf, workOf } from './workers';

export const bringIn = defineTool({
  name: 'bring_in',
  kits: MANAGERS,
  effect: 'writes',
  input: z.object({ handle, on_conflict: z.enum(['abort', 'send_back', 'keep_markers']).default('abort') }),
  activity: ({ handle }) => `Bringing in the work of @${handle}`,
  async run({ handle, on_conflict: onConflict }, context) {
    const { commit, veto } = await context.read((state, manager) => workOf(state, manager, handle));
    if (veto) throw refused(`The work of @${handle} cannot be brought in. ${veto}`);
    const checkout = await context.checkout();
    const own = await context.save();
    const { conflicts } = await checkout.bringIn(commit, { keepConflicts: onConflict === 'keep_markers' });
    if (conflicts.length === 0) return `Your checkout now has the saved work of @${handle}.`;

    const clash = `The work of @${handle} conflicts with yours in ${conflicts.join(', ')}.`;
    if (onConflict === 'keep_markers') return `${clash} The markers are in your files: resolve them.`;
    if (onConflict === 'abort')
      throw refused(
        `${clash} Nothing was changed. Call again with on_conflict "send_back" or "keep_markers".`,
      );
    return (state, manager) => {
      const worker = workerOf(state, manager, handle);
      state.agents.edit(worker, { move: { how: 'merge', commit: own } });
      send(state, manager.handle, worker, 'directive', prompt('mail/sent-back', { conflicts }));
      return `${clash} It has been sent back with your work merged in. Its report will wake you.`;
    };
  },
});
