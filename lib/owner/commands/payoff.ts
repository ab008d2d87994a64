import type { Commands } from '@/lib/owner/context';
import { readSettings } from '@/lib/owner/settings-store';
import { formatPayoffCsv } from '@/lib/payoff/csv';
import { importPayoff } from '@/lib/payoff/import';
import { payoffReport } from '@/lib/payoff/report';
import { allRows } from '@/lib/payoff/store';
import { replay } from '@/lib/planner/replay';

export const payoffCommands = {
  payoff: ({ db }, { taskType }) => payoffReport(db, taskType),
  importPayoff: ({ db }, { csvBase64, preview }) =>
    importPayoff(db, Buffer.from(csvBase64, 'base64'), { preview }),
  exportPayoff: async ({ db }) => ({ csv: formatPayoffCsv(await allRows(db)) }),

  async replayPayoff({ db }, { taskType, care, referee }) {
    const rows = (await allRows(db)).filter((row) => row.taskType === taskType);
    return replay(rows, { care, referee, careValues: (await readSettings(db)).careValues });
  },
} satisfies Partial<Commands>;
