import { eq } from 'drizzle-orm';
import { z } from 'zod';
import { newId } from '@/lib/core/id';
import { fromUsd, toUsd } from '@/lib/core/money';
import type { Db } from '@/lib/db/db';
import { allowances } from '@/lib/db/schema/standing';
import { action, query } from '@/lib/owner/command';
import { id, nothing, usd } from '@/lib/owner/fields';
import { allProjects, projectById } from '@/lib/owner/projects/store';
import { usedOf } from '@/lib/owner/unattended/allowance';

async function showAllowances(db: Db) {
  const granted = await db.select().from(allowances);
  const views = (await allProjects(db)).map(async ({ id: projectId, name, path }) => {
    const row = granted.find(({ repository }) => repository === path);
    const allowance = row && {
      totalUsd: toUsd(row.total),
      perRunUsd: toUsd(row.perRun),
      usedUsd: toUsd(await usedOf(db, row.id)),
    };
    return { projectId, name, allowance: allowance ?? null };
  });
  return Promise.all(views);
}

export const allowanceCommands = {
  allowances: query({
    about: 'Each project’s standing allowance, and how much of it is used.',
    input: nothing,
    run: ({ db }) => showAllowances(db),
  }),

  setAllowance: action({
    about:
      'Approves an amount once for a project, in place of what was left. Runs within its limit then start with no plan card. Null ends it.',
    input: z.object({
      projectId: id,
      allowance: z
        .object({ totalUsd: usd('allowance'), perRunUsd: usd('limit for a run') })
        .refine(
          ({ totalUsd, perRunUsd }) => perRunUsd <= totalUsd,
          'The limit for a run cannot be more than the allowance.',
        )
        .nullable(),
    }),
    async run({ db }, { projectId, allowance }) {
      const { path: repository } = await projectById(db, projectId);
      await db.transaction(async (tx) => {
        await tx.delete(allowances).where(eq(allowances.repository, repository));
        if (!allowance) return;
        const [total, perRun] = [fromUsd(allowance.totalUsd), fromUsd(allowance.perRunUsd)];
        await tx.insert(allowances).values({ id: newId('allowance'), repository, total, perRun });
      });
      return showAllowances(db);
    },
  }),
};
