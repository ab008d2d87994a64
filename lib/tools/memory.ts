import { z } from 'zod';
import { badInput, refused } from '@/lib/core/problem';
import { prompt } from '@/lib/core/prompt';
import { oneLine } from '@/lib/core/text';
import { parsePlace, pinOrRefuse } from '@/lib/memory/cites';
import { MAX_CITES, MAX_FACT_LENGTH } from '@/lib/memory/fact';
import { fileFindings } from '@/lib/memory/filing';
import { snapshotOf } from '@/lib/memory/snapshot';
import { factsById } from '@/lib/memory/store';
import { recall, recallableProject } from '@/lib/supervisor/memory/recall';
import { note, proposerOf } from '@/lib/supervisor/memory/remember';
import { defineTool, type Tool, type ToolContext } from '@/lib/supervisor/tool';
import { WITH_CHECKOUT, WITH_COLLEAGUES } from './kits';

/** Definitions are paid for with every request. */
const isOffered = ({ team }: ToolContext): boolean => team.repository !== null && !team.demo;

const recallTool = defineTool({
  name: 'recall',
  kits: WITH_CHECKOUT,
  effect: 'reads',
  isOffered,
  input: z.object({ query: z.string() }),
  activity: ({ query }) => `Recalling ${query}`,
  run: async ({ query }, context) => (await recall(context, query)) ?? 'Memory has nothing on that for you.',
});

const rememberTool = defineTool({
  name: 'remember',
  kits: [...WITH_COLLEAGUES, 'reader'],
  effect: 'talks',
  isOffered,
  input: z.object({
    kind: z.enum(['lesson', 'debt']),
    text: z.string().trim().min(1).max(MAX_FACT_LENGTH),
    cites: z.array(z.string()).max(MAX_CITES).optional(),
    replaces: z.string().optional(),
  }),
  activity: ({ text }) => `Noting ${text}`,
  async run({ kind, text, cites = [], replaces }, context) {
    const { services, files, agent, permitted } = context;
    const repository = await context.read(recallableProject);
    if (!repository) throw refused('This run has no memory. Put it in your report instead.');
    const commit = cites.length > 0 ? await context.save() : agent.commit;
    await pinOrRefuse(snapshotOf(repository, commit, files.trees), cites);
    const finding = { kind, text, cites: cites.map(parsePlace) };

    if (!replaces) {
      return (state, agent) => {
        note(state, finding, { awaits: 'result', vouchedBy: 'agent', commit, proposer: proposerOf(agent) });
        return 'Noted. It is kept only if your result is verified.';
      };
    }
    await fileFindings(services, repository);
    const [old] = await factsById(services.db, [replaces]);
    if (old?.repository !== repository || old.standing !== 'current')
      throw badInput(`This project has no current fact ${replaces}. Find its id with recall.`);
    if (permitted) {
      return (state) => {
        note(state, { ...finding, replaces }, { awaits: 'filing', vouchedBy: 'owner', commit });
        return 'The owner agreed. The old fact will not be recalled again.';
      };
    }
    const shown = { old: old.text, text: oneLine(text, MAX_FACT_LENGTH), cites: cites.join(', ') };
    const card = {
      title: `@${agent.handle} says that a fact in memory is false`,
      recommendation: 'Approve if the correction is right. The old fact stays in the history.',
      detail: { kind: 'leave' as const, text: prompt('memory/correction', shown) },
    };
    return { card };
  },
});

export const MEMORY_TOOLS: Tool[] = [recallTool, rememberTool];
