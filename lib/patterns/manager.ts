import type { Pattern } from '@/lib/supervisor/pattern';
import { message } from './members';

/** One agent with the tools to hire. The supervisor keeps it waiting, not finished, while it has workers out. */
export const manager: Pattern<Record<string, never>> = {
  followUp: 'manager',

  start(brief) {
    const text = message('solo/task', brief, { width: brief.shape.width > 1 && brief.shape.width });
    return {
      state: {},
      effects: [{ type: 'hire', handle: brief.head, role: 'manager', kit: 'manager', text }],
    };
  },

  react(state, event) {
    if (event.type !== 'reported') return { state, effects: [] };
    const { ending, report, commit } = event;
    return { state, effects: [{ type: 'finish', ending, report, commit }] };
  },

  board: () => null,
};
