import { and, eq, inArray } from 'drizzle-orm';
import { linksIn } from '@/lib/core/links';
import { formatMoney, formatUsd } from '@/lib/core/money';
import { plural } from '@/lib/core/text';
import { readings } from '@/lib/db/schema/context';
import { traffic } from '@/lib/db/schema/teams';
import type { Context } from '@/lib/owner/context';
import { deployState } from '@/lib/supervisor/delivery/wording';
import type { Agent, Line, Run, Seat } from '@/lib/supervisor/state/records';
import { leftOutIn } from '@/lib/supervisor/strays/record';
import { VERDICT_LABELS } from '@/lib/verify/verdict';
import { requireSighted } from './blind-trial';
import { code, quote, section } from './markdown';
import { runView } from './present';
import { whereFilesAre } from './report-files';
import { awaitChore } from './waiting';

// Agents' words are quoted as theirs. Every file and figure comes from git and the ledger.

/** Every link in a report, and whether anyone on the team opened it. */
async function sources({ db }: Context, teamId: string, reports: Line[]): Promise<string[]> {
  const cited = linksIn(reports.map((line) => line.text).join('\n'));
  if (cited.length === 0) return [];
  const read = await db.select().from(readings).where(eq(readings.teamId, teamId));
  const readers = new Map(read.map(({ url, reader }) => [url, reader]));
  const verdictOn = (url: string) =>
    readers.has(url) ? `read by @${readers.get(url)}` : '**not read by anyone on the team**';
  return ['## Sources cited', cited.map((url) => `- ${code(url)}: ${verdictOn(url)}`).join('\n')];
}

/** `said` is the report of the last assignment that it headed. */
type Member = Seat & { agent: Agent; said?: string };
type View = ReturnType<typeof runView>;

/** A head's line in Traffic goes on, after its report, with what Headcount found. */
function accountOf({ agent, said }: Member, { kind, text }: Line, view: View): string[] {
  const own = said !== undefined && text.startsWith(`${said}\n\n`) ? said : text;
  const found = text.slice(own.length).trim();
  const isNews = found !== '' && found !== view.referee?.verdict?.reason;
  return [
    `@${agent.handle} ${kind}, in its own words:`,
    quote(own),
    ...(isNews ? ['Headcount found:', quote(found)] : []),
  ];
}

function progressOf(view: View, members: Member[], reports: Line[]): { done: string[]; left: string[] } {
  const done: string[] = [];
  const left: string[] = [];
  for (const member of members) {
    const { agent, reportSeq, calls } = member;
    const report = reports.find(({ seq }) => seq === reportSeq);
    if (agent.runId === view.id && agent.status !== 'idle') {
      const doing = agent.wait?.on === 'budget' ? agent.wait.handover : agent.activity;
      left.push(`@${agent.handle} is ${agent.status}.`, quote(doing));
    } else if (report) {
      const list = report.kind === 'finished' ? done : left;
      list.push(...accountOf(member, report, view));
    } else if (calls > 0) left.push(`@${agent.handle} was stopped before it had reported.`);
  }
  for (const { status, kind, title } of view.cards)
    if (status === 'open') left.push(`An open ${kind} card:`, quote(title));
  return { done, left };
}

function outcomeOf({ status, outcome, referee }: View): string[] {
  const ending = `The run is ${status}${outcome ? `, with the outcome ${outcome}` : ''}.`;
  if (!referee) return [ending];
  if (!referee.verdict) return [`${ending} The referee, ${code(referee.command)}, has not checked a result.`];
  const { result, reason } = referee.verdict;
  return [
    `${ending} The verdict of the referee, ${code(referee.command)}, is “${VERDICT_LABELS[result]}”:`,
    quote(reason),
  ];
}

function deliveryOf({ delivery }: View): string[] {
  const { published, deploy } = delivery ?? {};
  const pullRequest = published?.pullRequest ? `, in ${code(published.pullRequest)}` : '';
  return [
    ...(published ? [`It was left as the branch ${code(published.branch)}${pullRequest}.`] : []),
    ...(deploy ? [deployState(deploy.last)] : []),
  ];
}

function spendOf({ spentUsd, capUsd, assumedUsd }: View, { planningCost }: Run, members: Member[]): string[] {
  const assumed =
    assumedUsd > 0 ? ` Of that, ${formatUsd(assumedUsd)} is assumed, for calls whose cost is unknown.` : '';
  const table = [
    '| Who | Model | Steps | Spent |\n| --- | --- | ---: | ---: |',
    ...(planningCost > 0 ? [`| Planner | | | ${formatMoney(planningCost)} |`] : []),
    ...members.map(
      ({ agent, calls, spent }) =>
        `| @${agent.handle} | ${code(agent.model)} | ${calls} | ${formatMoney(spent)} |`,
    ),
  ];
  const total = `${formatUsd(spentUsd)} of a cap of ${formatUsd(capUsd)}, by ${plural(members.length, 'agent')}.`;
  return ['## What it spent', total + assumed, table.join('\n')];
}

export async function closingReport(context: Context, runId: string): Promise<string> {
  await requireSighted(context, runId);
  await awaitChore(context, runId, 'save');
  const { run, view, members, leftOut } = await context.changes.read(runId, (state) => ({
    run: { ...state.run },
    view: runView(state),
    leftOut: leftOutIn(state),
    members: state.seats.all().map((seat) => {
      const agent = { ...state.agents.get(seat.agentId) };
      const closed = state.assignments.all().findLast(({ head, result }) => head === agent.handle && result);
      return { ...seat, agent, said: closed?.result?.report };
    }),
  }));
  members.sort((a, b) => a.agent.position - b.agent.position);
  const seqs = members.flatMap(({ reportSeq }) => reportSeq ?? []);
  const reports: Line[] = await context.db
    .select()
    .from(traffic)
    .where(and(eq(traffic.runId, runId), inArray(traffic.seq, seqs)));
  const { done, left } = progressOf(view, members, reports);
  const agents = members.map(({ agent }) => agent);
  const files = await whereFilesAre(context.workspace.team(run.teamId), run, agents, leftOut);

  const parts = [
    `# Closing report for ${runId}${view.demo ? ' (scripted demo)' : ''}`,
    quote(view.need),
    ...outcomeOf(view),
    ...section('What was done', done, 'Nobody has reported a finished piece of work.'),
    ...(await sources(context, run.teamId, reports)),
    ...section('What is left', left, 'Nothing is outstanding, beyond what the reports above say.'),
    ...section('Where the files are', files, 'No file was changed.'),
    ...deliveryOf(view),
    ...spendOf(view, run, members),
  ];
  return `${parts.join('\n\n')}\n`;
}
