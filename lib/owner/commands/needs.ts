import type { Commands } from '@/lib/owner/context';
import { draftRun, submitDraft } from '@/lib/owner/draft';
import { inputs } from '@/lib/owner/inputs';
import { showRun } from '@/lib/owner/show-run';

export const needCommands = {
  async estimate(context, input) {
    const { run, allowanceUsd } = await draftRun(context, input);
    return { plan: run.plan, allowanceUsd };
  },

  async plan(context, input) {
    const draft = await draftRun(context, input);
    if (draft.allowanceUsd === 0) return draft.run.plan;
    const runId = await submitDraft(context, { ...draft, run: { ...draft.run, planOnly: true } });
    return context.changes.read(runId, (state) => state.run.plan);
  },

  async submit(context, input) {
    return showRun(context, await submitDraft(context, await draftRun(context, input)));
  },

  async startDemo(context) {
    const { name, need, referee, model, budgetUsd, createRepository } = await context.loadDemo();
    const pins = { pattern: 'manager', model, budgetUsd };
    const input = inputs.submit.parse({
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
} satisfies Partial<Commands>;
