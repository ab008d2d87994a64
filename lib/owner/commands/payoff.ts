import { z } from 'zod';
import { CARES } from '@/lib/core/words';
import { action, query } from '@/lib/owner/command';
import { nothing, oneOf } from '@/lib/owner/fields';
import { correctReverts } from '@/lib/owner/reverts';
import { readSettings } from '@/lib/owner/settings-store';
import { formatPayoffCsv } from '@/lib/payoff/csv';
import { importPayoff } from '@/lib/payoff/import';
import { payoffReport } from '@/lib/payoff/report';
import { isVouchedFor } from '@/lib/payoff/row';
import { allRows } from '@/lib/payoff/store';
import { replay } from '@/lib/planner/replay';

export const payoffCommands = {
  payoff: query({
    about: 'Each shape against solo, for one task type.',
    input: z.object({ taskType: z.string().optional() }),
    async run(context, { taskType }) {
      await correctReverts(context);
      return payoffReport(context.db, taskType);
    },
  }),

  importPayoff: action({
    about: 'Imports payoff rows from a CSV file, or previews that.',
    input: z.object({ csvBase64: z.string(), preview: z.boolean().default(false) }),
    run: ({ db }, { csvBase64, preview }) => importPayoff(db, Buffer.from(csvBase64, 'base64'), { preview }),
  }),

  exportPayoff: query({
    about: 'Every payoff row, as CSV.',
    input: nothing,
    run: async ({ db }) => ({ csv: formatPayoffCsv(await allRows(db)) }),
  }),

  replayPayoff: query({
    about: 'Backtests the planner on the rows of one task type.',
    input: z.object({
      taskType: z.string(),
      care: oneOf('care', CARES).default('high'),
      referee: z.boolean().default(true),
    }),
    run: async ({ db }, { taskType, care, referee }) => {
      const rows = (await allRows(db)).filter((row) => row.taskType === taskType && isVouchedFor(row));
      return replay(rows, { care, referee, careValues: (await readSettings(db)).careValues });
    },
  }),
};
