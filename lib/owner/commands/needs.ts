import { z } from 'zod';
import { action, query } from '@/lib/owner/command';
import { draftRun, submitDraft } from '@/lib/owner/draft';
import { nothing } from '@/lib/owner/fields';
import { needSchema } from '@/lib/owner/need';
import { correctReverts } from '@/lib/owner/reverts';
import { showRun } from '@/lib/owner/runs/show';
import { planSchema } from '@/lib/owner/views/plan';
import { runSchema } from '@/lib/owner/views/run';

export const needCommands = {
  estimate: query({
    about: 'The computed plan, and the most that planning may spend once the need is submitted. It is free.',
    input: needSchema,
    result: z.object({ plan: planSchema, allowanceUsd: z.number() }),
    run: async (context, input) => {
      const { run, allowanceUsd } = await draftRun(context, input);
      return { plan: run.plan, allowanceUsd };
    },
  }),

  plan: action({
    about: 'Plans as submit would, within the same allowance, and starts nothing.',
    input: needSchema,
    result: planSchema,
    run: async (context, input) => {
      const draft = await draftRun(context, input);
      if (draft.allowanceUsd === 0) return draft.run.plan;
      const runId = await submitDraft(context, { ...draft, run: { ...draft.run, planOnly: true } });
      return context.changes.read(runId, (state) => state.run.plan);
    },
  }),

  submit: action({
    about:
      'Plans a need and raises its plan card. Planning runs the referee once; with `wait` false it returns before that.',
    input: needSchema.extend({ wait: z.boolean().default(true) }),
    result: runSchema,
    async run(context, { wait, ...need }) {
      await correctReverts(context);
      return showRun(context, await submitDraft(context, await draftRun(context, need), { wait }));
    },
  }),

  startDemo: action({
    about: 'Submits the scripted demo, which needs no key.',
    input: nothing,
    result: runSchema,
    run: async (context) => {
      const { name, need, referee, model, budgetUsd, createRepository } = await context.loadDemo();
      const pins = { pattern: 'manager', model, budgetUsd };
      const input = needSchema.parse({
        need,
        referee,
        pins,
        taskType: 'bug-fix',
        repo: await createRepository(),
      });
      const draft = await draftRun(context, input, { demo: true });
      const team = typeof draft.team === 'string' ? draft.team : { ...draft.team, name, project: name };
      return showRun(context, await submitDraft(context, { ...draft, team }));
    },
  }),
};
