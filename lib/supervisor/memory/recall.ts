import { inArray } from 'drizzle-orm';
import { prompt } from '@/lib/core/prompt';
import { runs } from '@/lib/db/schema/teams';
import { tokenBound } from '@/lib/ledger/call-size';
import { fileFindings } from '@/lib/memory/filing';
import { asLine, factsAt } from '@/lib/memory/present';
import { searchFacts } from '@/lib/memory/search';
import { snapshotOf } from '@/lib/memory/snapshot';
import type { StoredFact } from '@/lib/memory/store';
import type { RunState } from '@/lib/supervisor/state/state';
import type { ToolContext } from '@/lib/supervisor/tool';

// The only way from a project's memory into a conversation, for first messages and the tool alike.

/** By the ledger's upper bound, which counts a byte as a token. */
export const RECALL_BUDGET = 3000;
export const RECALLED = { ranked: 40, checked: 12 };

/** A forgetful pattern is above all that its run does while it lasts: its delegates, and their hires too. */
const isForgetful = (state: RunState): boolean =>
  state.assignments
    .all()
    .some(({ status, brief }) => status !== 'closed' && state.patterns[brief.shape.pattern].forgetful);

const holdsOutFiles = (state: RunState): boolean =>
  [state.run, ...state.assignments.all()].some(({ referee }) => referee?.holdout?.length);

/** Scratch and scripted runs have no memory, and what a forgetful pattern does is an exercise. */
export const projectOf = (state: RunState): string | null =>
  state.team.demo || isForgetful(state) ? null : state.team.repository;

/** Null too where any fact might give the answer away. */
export const recallableProject = (state: RunState): string | null =>
  holdsOutFiles(state) ? null : projectOf(state);

/** A blind role hears only of work that its base holds already, and never of its team's or a try at its need. */
async function fitForTheBlind({ services, run }: ToolContext, found: StoredFact[]): Promise<StoredFact[]> {
  const runIds = found.flatMap(({ runId }) => runId ?? []);
  const sources = runIds.length ? await services.db.select().from(runs).where(inArray(runs.id, runIds)) : [];
  const harmless = sources
    .filter(({ teamId, request }) => teamId !== run.teamId && request.need !== run.request.need)
    .filter(({ endedAt, mergedAs }) => mergedAs && endedAt && endedAt <= run.createdAt && !run.baseRef);
  return found.filter(({ runId }) => runId === null || harmless.some(({ id }) => id === runId));
}

/** The facts that bear on a query, or else on the agent's task, as text for it. Null when there are none. */
export async function recall(context: ToolContext, query?: string): Promise<string | null> {
  const { services, team, agent, files } = context;
  if (!team.repository) return null;
  const { repository, brief } = await context.read((state, agent) => ({
    repository: recallableProject(state),
    brief: state.assignmentOf(agent).brief,
  }));
  if (!repository) return null;

  await fileFindings(services, repository);
  const found = await searchFacts(
    services.db,
    repository,
    query ?? `${brief.task} ${brief.notes}`,
    RECALLED.ranked,
  );
  const isBlind = agent.kit === 'blind' || agent.kit === 'none';
  const allowed = isBlind ? await fitForTheBlind(context, found) : found;
  const snapshot = snapshotOf(repository, agent.commit, files.trees);
  const facts = await factsAt(snapshot, allowed.slice(0, RECALLED.checked));

  const told = (lines: string[]) => prompt('memory/recalled', { lines });
  const lines: string[] = [];
  // To the blind, a stale fact may describe lines that they are not meant to have seen.
  for (const line of facts.filter(({ stale }) => !(isBlind && stale)).map(asLine)) {
    if (tokenBound(told([...lines, line])) <= RECALL_BUDGET) lines.push(line);
  }
  return lines.length > 0 ? told(lines) : null;
}
