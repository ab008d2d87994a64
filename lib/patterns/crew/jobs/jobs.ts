import { refused } from '@/lib/core/problem';
import type { Audit, Mutation, ReviewFinding } from '@/lib/patterns/crew/forms';
import { readRouting } from '@/lib/planner/crew-routing';
import type { JobContext } from '@/lib/supervisor/pattern';
import { authorshipOf } from './authorship';
import { admitTests, type GatingTests } from './gating-tests';
import { tryMutations } from './mutations';
import { prove } from './proof';
import { checkReceipts } from './receipts';
import { requireRunnable } from './route';
import { takeBack } from './take-back';

interface Probe {
  commit: string;
  tests: GatingTests;
  /** How long the tests took on `commit`. */
  seconds: number;
  findings: ReviewFinding[];
  mutations: Mutation[];
}

/** All that the crew has Headcount find out for itself. */
export const JOBS = {
  async route(_: null, { db, provider, sandbox }: JobContext) {
    if (!sandbox.works)
      throw refused(`A crew needs the sandbox to keep its roles apart. ${sandbox.cause} ${sandbox.cure}`);
    const routing = await readRouting(db);
    requireRunnable(routing, provider);
    return routing;
  },

  audit: async (audit: Audit, context: JobContext) => ({
    ...audit,
    facts: await checkReceipts(context, context.brief.base, audit.facts),
  }),

  admitTests,
  exposure: authorshipOf,
  prove,

  probe: async ({ commit, tests, seconds, findings, mutations }: Probe, context: JobContext) => ({
    findings: await checkReceipts(context, commit, findings),
    mutants: await tryMutations(context, { commit, tests, seconds }, mutations),
  }),

  takeBack,
};

export type JobName = keyof typeof JOBS;
export type InputOf<Name extends JobName> = Parameters<(typeof JOBS)[Name]>[0];
export type OutputOf<Name extends JobName> = Awaited<ReturnType<(typeof JOBS)[Name]>>;
