import { isNull } from 'drizzle-orm';
import { z } from 'zod';
import { storable } from '@/lib/core/text';
import { runs } from '@/lib/db/schema/teams';
import { query } from '@/lib/owner/command';
import { nothing, ofRun } from '@/lib/owner/fields';
import { blindRunIds, requireSighted } from '@/lib/owner/runs/blind-trial';
import { listRuns } from '@/lib/owner/runs/list';
import { search } from '@/lib/owner/runs/search';
import { showTimeline } from '@/lib/owner/runs/timeline';
import { runSummarySchema } from '@/lib/owner/views/run';

const MOST_LIVE = 1000;
const LONGEST_SEARCH = 200;

export const historyCommands = {
  liveRuns: query({
    about: 'The runs that have not ended, newest first.',
    input: nothing,
    result: runSummarySchema.array(),
    run: ({ db }) => listRuns(db, MOST_LIVE, isNull(runs.endedAt)),
  }),

  search: query({
    about: 'The runs and Traffic lines that hold every word of `text`, newest first.',
    input: z.object({
      text: z
        .string()
        .trim()
        .max(LONGEST_SEARCH, `A search is at most ${LONGEST_SEARCH} characters: use fewer words.`),
    }),
    run: async (context, { text }) => search(context.db, storable(text), await blindRunIds(context)),
  }),

  timeline: query({
    about: 'Each agent’s turns and charges in a run. Times are milliseconds since the epoch.',
    input: ofRun,
    async run(context, { runId }) {
      await requireSighted(context, runId);
      return showTimeline(context, runId);
    },
  }),
};
