import { and, eq, inArray, isNotNull, or } from 'drizzle-orm';
import { newId } from '@/lib/core/id';
import { prompt } from '@/lib/core/prompt';
import { oneLine } from '@/lib/core/text';
import { HEADCOUNT, type Outcome, OWNER } from '@/lib/core/words';
import { findings } from '@/lib/db/schema/memory';
import { runs } from '@/lib/db/schema/teams';
import type { Waiting } from '@/lib/memory/filing';
import type { Finding } from '@/lib/memory/finding';
import { refereeAuthorOf } from '@/lib/supervisor/assignments/attempts';
import { verdictOn } from '@/lib/supervisor/assignments/repairs';
import type { Result } from '@/lib/supervisor/pattern';
import type { Agent, Assignment } from '@/lib/supervisor/state/records';
import type { RunState } from '@/lib/supervisor/state/state';
import { compareTests } from '@/lib/verify/compare-tests';
import { projectOf } from './recall';

const TESTS_NAMED = 3;

type Note = Pick<Waiting, 'awaits' | 'vouchedBy'> & { commit: string; base?: string; proposer?: string };

/** It commits with the change that it is part of. */
export function note(state: RunState, finding: Finding, { commit, base, ...standing }: Note): void {
  const repository = projectOf(state);
  if (!repository || finding.text.trim() === '') return;
  const origin = { teamId: state.team.id, commit, base };
  const row = { ...standing, id: newId('finding'), repository, runId: state.run.id, finding, origin };
  state.outbox.extras.push((tx) => tx.insert(findings).values(row));
}

/** With its model, so that what a ladder's failed rung proposed does not ride on the next rung's success. */
export const proposerOf = ({ assignmentId, handle, model }: Agent): string =>
  `${assignmentId}/${handle}/${model}`;

/** A pattern writes what has passed its own gates. To correct a fact, it too needs the owner. */
export function remember(state: RunState, proven: Finding[], commit: string): void {
  if (!projectOf(state)) return;
  for (const finding of proven) {
    note(state, finding, { awaits: finding.replaces ? 'owner' : 'filing', vouchedBy: 'pattern', commit });
    if (finding.replaces)
      state.log(HEADCOUNT, OWNER, 'note', `A correction of ${finding.replaces} waits for you in Memory.`);
  }
}

/** Keeps what was proposed along with a verified result, and drops it with any other. */
export function rememberResult(
  state: RunState,
  assignment: Assignment,
  result: Result,
  outcome: Outcome | null,
): void {
  const repository = projectOf(state);
  if (!repository || state.patterns[assignment.brief.shape.pattern].forgetful) return;
  const isVerified = outcome === 'pass' && !result.veto && refereeAuthorOf(state, assignment) !== 'agent';
  if (isVerified && assignment.reportsTo === null) noteReceipt(state, assignment, result);

  const proposers = state.agents.filter((agent) => agent.assignmentId === assignment.id).map(proposerOf);
  const isProposed = and(eq(findings.repository, repository), eq(findings.awaits, 'result'));
  const isTheirs = inArray(findings.proposer, proposers);
  state.outbox.extras.push(async (tx) => {
    if (isVerified) await tx.update(findings).set({ awaits: 'filing' }).where(and(isProposed, isTheirs));
    const ended = tx.select({ id: runs.id }).from(runs).where(isNotNull(runs.endedAt));
    await tx.delete(findings).where(and(isProposed, or(isTheirs, inArray(findings.runId, ended))));
  });
}

/** Made of the need, the referee's word and the diff. Nothing of the agent's report is in it. */
function noteReceipt(state: RunState, assignment: Assignment, { check, commit, delivered }: Result): void {
  const { task, referee, base } = assignment.brief;
  if (delivered || !referee || !check || verdictOn(assignment.brief, check).result !== 'pass') return;
  const fixed = referee.hidden
    ? []
    : compareTests(referee.before.tests ?? [], check.tests ?? []).newlyPassing;
  const text = prompt('memory/receipt', {
    task: oneLine(task, 300),
    command: oneLine(referee.command, 100),
    before: assignment.base.slice(0, 7),
    after: check.commit.slice(0, 7),
    tests: oneLine(fixed.slice(0, TESTS_NAMED).join('; '), 200),
    more: Math.max(0, fixed.length - TESTS_NAMED),
  });
  note(state, { kind: 'receipt', text, cites: [] }, { awaits: 'filing', vouchedBy: 'referee', commit, base });
}
