import { z } from 'zod';
import { ask as askQuestion } from '@/lib/supervisor/cards/questions';
import { defineTool } from '@/lib/supervisor/tool';
import { words } from './fields';
import { WITH_COLLEAGUES } from './kits';
import { requireOpenBook } from './open-book';

export const ask = defineTool({
  name: 'ask',
  kits: WITH_COLLEAGUES,
  effect: 'talks',
  input: z.object({ question: words, options: z.array(words).max(20).default([]), recommendation: words }),
  activity: () => 'Asking a question',
  run:
    ({ question: text, options, recommendation }) =>
    (state, agent) => {
      requireOpenBook(state, agent);
      const asked = askQuestion(state, agent, { text, options, recommendation });
      return `Asked ${asked}. Go on with what does not depend on the answer, then end your turn: the answer will wake you.`;
    },
});
