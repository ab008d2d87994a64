import { and, eq, gt, inArray } from 'drizzle-orm';
import { z } from 'zod';
import { messages, runs } from '@/lib/db/schema/teams';
import type { Block } from '@/lib/model/types';
import { query } from '@/lib/owner/command';
import { cursor, handle, id, limit, ofRun } from '@/lib/owner/fields';
import { requireSighted } from '@/lib/owner/runs/blind-trial';
import { closingReport } from '@/lib/owner/runs/closing-report';
import { listRuns, olderThan } from '@/lib/owner/runs/list';
import { showRun } from '@/lib/owner/runs/show';
import type { TranscriptPart } from '@/lib/owner/views';
import { runSchema, runSummarySchema } from '@/lib/owner/views/run';
import { transcriptEntrySchema } from '@/lib/owner/views/transcript';
import { changesSince, NO_CHANGES, resultDiff } from '@/lib/supervisor/run/diffs';

function partsOf(block: Block): TranscriptPart[] {
  switch (block.type) {
    case 'text':
      return [{ type: 'text', text: block.text }];
    case 'thinking':
      return block.thinking ? [{ type: 'thinking', text: block.thinking }] : [];
    case 'tool_use':
      return [{ type: 'tool-call', id: block.id, name: block.name, input: block.input }];
    case 'tool_result':
      return [
        {
          type: 'tool-result',
          id: block.tool_use_id,
          text: String(block.content),
          isError: block.is_error === true,
        },
      ];
    default:
      return [];
  }
}

export const runCommands = {
  runs: query({
    about: 'Runs, newest first. `before` is the id of the last one already shown.',
    input: z.object({
      limit,
      ids: z.array(id).max(1000).optional(),
      before: id.optional(),
    }),
    result: runSummarySchema.array(),
    run: ({ db }, { limit, ids, before }) =>
      listRuns(db, limit, ids && inArray(runs.id, ids), before ? olderThan(db, before) : undefined),
  }),

  run: query({
    about: 'One run, with its Traffic after `afterSeq`.',
    input: ofRun.extend({ afterSeq: cursor.default(0) }),
    result: runSchema,
    run: (context, { runId, afterSeq }) => showRun(context, runId, afterSeq),
  }),

  transcript: query({
    about: 'An agent’s conversation after `afterSeq`.',
    input: ofRun.extend({ handle, afterSeq: cursor.default(0) }),
    result: transcriptEntrySchema.array(),
    run: async (context, { runId, handle, afterSeq }) => {
      const { db, changes } = context;
      await requireSighted(context, runId);
      const { id } = await changes.read(runId, (state) => state.agent(handle));
      const unseen = and(eq(messages.agentId, id), gt(messages.seq, afterSeq));
      const rows = await db.select().from(messages).where(unseen).orderBy(messages.seq);
      return rows.map(({ seq, role, content, at }) => ({
        seq,
        role,
        parts: content.flatMap(partsOf),
        at: at.toISOString(),
      }));
    },
  }),

  diff: query({
    about: 'An agent’s work so far or, with no handle, the run’s result.',
    input: ofRun.extend({ handle: handle.optional() }),
    run: async (context, { runId, handle }) => {
      const { workspace, changes } = context;
      if (handle !== undefined) await requireSighted(context, runId);
      const { team, run, agent, start } = await changes.read(runId, (state) => {
        const agent = handle === undefined ? null : state.agent(handle);
        const first =
          state.assignments.find(({ head }) => head === handle) ??
          state.assignments.lookUp(agent?.assignmentId ?? '');
        return { team: state.team, run: state.run, agent, start: first?.brief.base ?? state.run.start };
      });
      const files = workspace.team(run.teamId);
      if (!agent) return resultDiff(files, run);
      if (!start) return NO_CHANGES;
      const checkout = agent.unsaved && !team.travels ? await files.existingCheckout(agent.id) : null;
      return checkout
        ? checkout.diffSince(await files.mergeBase(start, agent.commit))
        : changesSince(files, start, agent.commit);
    },
  }),

  closingReport: query({
    about: 'What was done, what is left, where the files are and what it spent, as Markdown.',
    input: ofRun,
    result: z.object({ markdown: z.string() }),
    run: async (context, { runId }) => ({ markdown: await closingReport(context, runId) }),
  }),
};
