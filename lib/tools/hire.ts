import { z } from 'zod';
import { formatUsd, toUsd } from '@/lib/core/money';
import { CARES, PATTERNS } from '@/lib/core/words';
import type { PlanRequest } from '@/lib/planner/types';
import { computePlan, describePlan } from '@/lib/supervisor/run/planning';
import { requestHire } from '@/lib/supervisor/team/hiring';
import { defineTool } from '@/lib/supervisor/tool';
import { handle, words } from './fields';
import { MANAGERS } from './kits';

/** A manager with nothing to spare can still hire: the worker is held, and the owner is asked for more. */
const LEAST_BUDGET_USD = 0.01;

const steering = {
  pattern: z.enum(PATTERNS).optional(),
  model: z.string().optional(),
  width: z.int().min(1).optional(),
  budget: z.number().min(1e-6).optional(),
};

export const hire = defineTool({
  name: 'hire',
  kits: MANAGERS,
  effect: 'reads',
  input: z.object({
    handle: handle.refine(
      (value) => /^[a-z0-9][\w-]{0,39}$/.test(value),
      'Use up to 40 letters, digits, "-" and "_".',
    ),
    need: words,
    prompt: z.string().max(100_000).optional(),
    care: z.enum(CARES).optional(),
    notes: z.string().max(100_000).optional(),
    ...steering,
    seed: z.object(steering).optional(),
    referee: z.string().max(10_000).optional(),
  }),
  activity: ({ handle }) => `Hiring @${handle}`,
  async run(
    { handle, need, prompt, care, notes = '', pattern, model, width, budget, seed = {}, ...input },
    context,
  ) {
    const { services, provider, run, team } = context;
    const command = input.referee?.trim();
    const spare = await context.read(
      (state, manager) => state.ledger.room(state.leaseOf(manager)) - manager.kept,
    );
    const { budget: seededBudget, ...seededShape } = seed;
    const request: PlanRequest = {
      need,
      care: care ?? run.request.care,
      notes,
      hasReferee: Boolean(command),
      hasRepository: team.repository !== null,
      pins: { pattern, width, model: model ?? run.request.pins.model, budgetUsd: budget },
      seeds: { ...seededShape, budgetUsd: seededBudget },
      ceilingUsd: Math.max(LEAST_BUDGET_USD, Math.floor(100 * toUsd(spare)) / 100),
    };
    const plan = await computePlan(services.db, provider, request);
    const described = describePlan(provider, plan);
    const start = await context.save();

    return (state, manager) => {
      state.agents.edit(manager, { commit: start });
      const hasOwnBudget = budget !== undefined;
      const referee = command ? { command, protect: run.referee?.protect ?? [] } : null;
      const task = prompt?.trim() ? prompt : need;
      const fate = requestHire(state, manager, {
        head: handle,
        need,
        task,
        notes,
        plan,
        referee,
        start,
        described,
        hasOwnBudget,
      });
      const limit =
        fate === 'asked' || hasOwnBudget
          ? `, up to ${formatUsd(plan.budgetUsd)}`
          : ', drawing on your budget';
      return fate === 'asked'
        ? `The owner has been asked about @${handle}: ${described}${limit}. You will be woken by its report, or by a denial.`
        : `Started @${handle}: ${described}${limit}. Its report will wake you.`;
    };
  },
});
