import { toUsd } from '@/lib/core/money';
import { oneLine } from '@/lib/core/text';
import type { Lease } from '@/lib/ledger/ledger';
import type { AgentView, CardView, RunSummary, RunView, TrafficLine } from '@/lib/owner/views';
import { patternOf } from '@/lib/supervisor/assignments/protocol';
import { byUrgency } from '@/lib/supervisor/cards/cards';
import { canOfferMerge } from '@/lib/supervisor/delivery/hooks';
import { isAskedAboutChecks } from '@/lib/supervisor/delivery/judgement';
import type { Errand } from '@/lib/supervisor/state/progress';
import type { Agent, Card, Line, Run, Team } from '@/lib/supervisor/state/records';
import type { RunState } from '@/lib/supervisor/state/state';
import { isInRun, topAssignment } from '@/lib/supervisor/team/hierarchy';
import { wholeCommand } from '@/lib/verify/referee';
import { verdictOf } from '@/lib/verify/verdict';

// Stored rows as the owner is shown them.

const NEED_LENGTH = 120;

export function cardView(
  card: Card,
  { request }: Pick<Run, 'request'>,
  { demo, project }: Pick<Team, 'demo' | 'project'>,
): CardView {
  const { id, runId, status, asker, title, recommendation, amount, detail, problem, answer } = card;
  const amountUsd = amount === null ? null : toUsd(amount);
  const createdAt = card.createdAt.toISOString();
  return {
    id,
    runId,
    need: oneLine(request.need, NEED_LENGTH),
    project,
    kind: detail.kind,
    status,
    asker,
    title,
    recommendation,
    amountUsd,
    detail,
    problem,
    answer,
    demo,
    createdAt,
  };
}

export const lineView = ({ seq, from, to, kind, text, at }: Line): TrafficLine => ({
  seq,
  from,
  to,
  kind,
  text,
  at: at.toISOString(),
});

export function agentView(agent: Agent, spent: number): AgentView {
  const { handle, manager, role, model, status, activity, messageCount } = agent;
  return { handle, manager, role, model, status, activity, spentUsd: toUsd(spent), messageCount };
}

export function runSummary(run: Run, team: Team, root: Lease): RunSummary {
  return {
    id: run.id,
    teamId: team.id,
    need: run.request.need,
    project: team.project,
    status: run.status,
    outcome: run.outcome,
    pattern: run.plan.pattern,
    model: run.plan.model,
    // Until the plan is approved the ceiling is only the planning allowance.
    capUsd: run.approvedAt ? toUsd(root.ceiling ?? 0) : run.plan.budgetUsd,
    spentUsd: toUsd(root.spent),
    demo: team.demo,
    createdAt: run.createdAt.toISOString(),
    endedAt: run.endedAt?.toISOString() ?? null,
  };
}

function membersOf(state: RunState): AgentView[] {
  const { run } = state;
  const wasOnTeam = (agent: Agent) => run.endedAt === null || agent.createdAt <= run.endedAt;
  return state.agents
    .filter((agent) => wasOnTeam(agent) && isInRun(state, agent))
    .map((agent) => ({
      ...agentView(agent, state.seats.lookUp(`${run.id}/${agent.id}`)?.spent ?? 0),
      ...(agent.handle === run.head && { manager: null }),
      ...(agent.runId !== run.id && { status: 'idle' as const, activity: 'Idle' }),
    }));
}

const DOING: Partial<Record<Errand['do'], string>> = {
  plan: 'Planning',
  begin: 'Copying the repository',
  baseline: 'Running the referee before the work',
  check: 'Running the referee',
  conclude: 'Running the referee',
  job: 'Checking the work',
  save: 'Saving the work',
  reclaim: 'Freeing the checkouts',
};

export function runView(state: RunState): Omit<RunView, 'traffic'> {
  const { run, team } = state;
  const { root } = state.ledger;
  const signed = topAssignment(state)?.brief.referee;
  return {
    ...runSummary(run, team, root),
    version: team.version,
    care: run.request.care,
    notes: run.request.notes,
    plan: run.plan,
    hires: team.hires,
    reservedUsd: toUsd(root.reserved),
    assumedUsd: toUsd(root.assumed),
    wrappingUp: run.wrappingUp,
    blind: false,
    chores: [
      ...new Set(
        state.chores
          .filter(({ dueAt }) => dueAt)
          .map(({ errand }) => DOING[errand.do] ?? 'Delivering the result'),
      ),
    ],
    referee: run.referee && {
      command: wholeCommand(run.referee),
      digest: signed?.digest ?? '',
      before: signed?.before ?? null,
      after: run.check,
      verdict: run.check && verdictOf({ before: signed?.before ?? null, after: run.check }),
    },
    report: run.report,
    commit: run.commit,
    mergedAs: run.mergedAs,
    delivery: run.delivery,
    canOfferMerge: canOfferMerge(state),
    canGiveVerdict: run.outcome === 'unverified' && !isAskedAboutChecks(state),
    agents: membersOf(state),
    cards: state.cards
      .all()
      .sort(byUrgency)
      .map((card) => cardView(card, run, team)),
    boards: state.assignments.all().flatMap((assignment) => {
      const { head, brief } = assignment;
      const board =
        assignment.state === null ? null : patternOf(state, assignment).board(assignment.state, brief);
      return board ? [{ ...board, head, pattern: brief.shape.pattern }] : [];
    }),
  };
}
