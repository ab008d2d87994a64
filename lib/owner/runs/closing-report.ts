import { and, eq, inArray } from 'drizzle-orm';
import { linksIn } from '@/lib/core/links';
import { formatMoney, formatUsd } from '@/lib/core/money';
import { plural } from '@/lib/core/text';
import { readings } from '@/lib/db/schema/context';
import { traffic } from '@/lib/db/schema/teams';
import type { Context } from '@/lib/owner/context';
import { deployState, findingOf } from '@/lib/supervisor/delivery/wording';
import { changesSince, resultDiff } from '@/lib/supervisor/diffs';
import type { Agent, Line, Run } from '@/lib/supervisor/records';
import type { FileChange, TeamFiles } from '@/lib/workspace/types';
import { requireSighted } from './blind-trial';
import { runView } from './present';
import { awaitChore } from './show';

// Agents' words are quoted as theirs. Every file and figure comes from git and the ledger.

/** A fence longer than any run of backticks inside, so that the text cannot close it. */
const fenceFor = (text: string, least: number): string =>
  '`'.repeat((text.match(/`+/g) ?? []).reduce((length, ticks) => Math.max(length, ticks.length + 1), least));
const quote = (text: string): string => `${fenceFor(text, 3)}text\n${text}\n${fenceFor(text, 3)}`;
const code = (text: string): string => {
  const pad = text.includes('`') ? ' ' : '';
  return `${fenceFor(text, 1)}${pad}${text.replaceAll('\n', ' ')}${pad}${fenceFor(text, 1)}`;
};

const listFiles = (files: FileChange[]): string =>
  files.map(({ path, added, removed }) => `- ${code(path)} (+${added} −${removed})`).join('\n');

const section = (title: string, parts: string[], ifNone: string): string[] => [
  `## ${title}`,
  ...(parts.length > 0 ? parts : [ifNone]),
];

/** Work that is saved but is not part of the result. */
async function sideWork(files: TeamFiles, run: Run, agent: Agent): Promise<string[]> {
  const result = (run.start === run.base && run.commit) || run.start;
  if (!result || agent.commit === run.start || agent.commit === run.commit) return [];
  const { files: changed } = await changesSince(files, result, agent.commit);
  if (changed.length === 0) return [];
  const checkout = await files.existingCheckout(agent.id);
  const place = checkout ? `, in ${code(checkout.path)}` : '';
  return [
    `Not in the result: the work of @${agent.handle}, at ${code(agent.commit)}${place}.`,
    listFiles(changed),
  ];
}

async function whereFilesAre(files: TeamFiles, run: Run, agents: Agent[]): Promise<string[]> {
  const { files: changed } = await resultDiff(files, run);
  const head = agents.find((agent) => agent.handle === run.head && agent.commit === run.commit);
  const checkout = head && (await files.existingCheckout(head.id));
  const fate = run.mergedAs ? `merged into ${code(run.branch ?? '')} as ${code(run.mergedAs)}` : 'not merged';
  const place = checkout ? ` It is checked out in ${code(checkout.path)}.` : '';
  const parts =
    changed.length > 0
      ? [`The result is commit ${code(run.commit ?? '')}, ${fate}.${place}`, listFiles(changed)]
      : [];
  for (const agent of agents) parts.push(...(await sideWork(files, run, agent)));
  return parts;
}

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

export async function closingReport(context: Context, runId: string): Promise<string> {
  await requireSighted(context, runId);
  await awaitChore(context, runId, 'save');
  const { run, view, members } = await context.changes.read(runId, (state) => ({
    run: { ...state.run },
    view: runView(state),
    members: state.seats.all().map((seat) => ({ ...seat, agent: { ...state.agents.get(seat.agentId) } })),
  }));
  members.sort((a, b) => a.agent.position - b.agent.position);
  const seqs = members.flatMap(({ reportSeq }) => reportSeq ?? []);
  const lines: Line[] = await context.db
    .select()
    .from(traffic)
    .where(and(eq(traffic.runId, runId), inArray(traffic.seq, seqs)));
  const reports = new Map(lines.map((line) => [line.seq, line]));

  const done: string[] = [];
  const left: string[] = [];
  for (const { agent, reportSeq, calls } of members) {
    const line = reports.get(reportSeq ?? 0);
    const isBusy = agent.runId === runId && agent.status !== 'idle';
    if (isBusy)
      left.push(
        `@${agent.handle} is ${agent.status}.`,
        quote(agent.wait?.on === 'budget' ? agent.wait.handover : agent.activity),
      );
    else if (line)
      (line.kind === 'finished' ? done : left).push(
        `@${agent.handle} ${line.kind}, in its own words:`,
        quote(line.text),
      );
    else if (calls > 0) left.push(`@${agent.handle} was stopped before it had reported.`);
  }
  left.push(
    ...view.cards
      .filter(({ status }) => status === 'open')
      .flatMap(({ kind, title }) => [`An open ${kind} card:`, quote(title)]),
  );

  const { referee } = view;
  const checks = referee
    ? ` The referee, ${code(referee.command)}, was run before (${referee.before?.result ?? 'not run'}) and after: ${findingOf(referee)}.`
    : '';
  const { published, deploy } = view.delivery ?? {};
  const delivered = [
    ...(published
      ? [
          `It was left as the branch ${code(published.branch)}${published.pullRequest ? `, in ${code(published.pullRequest)}` : ''}.`,
        ]
      : []),
    ...(deploy ? [deployState(deploy.last)] : []),
  ];
  const assumed =
    view.assumedUsd > 0
      ? ` Of that, ${formatUsd(view.assumedUsd)} is assumed, for calls whose cost is unknown.`
      : '';
  const spend = [
    '| Who | Model | Steps | Spent |\n| --- | --- | ---: | ---: |',
    ...(run.planningCost > 0 ? [`| Planner | | | ${formatMoney(run.planningCost)} |`] : []),
    ...members.map(
      ({ agent, calls, spent }) =>
        `| @${agent.handle} | ${code(agent.model)} | ${calls} | ${formatMoney(spent)} |`,
    ),
  ];
  const files = context.workspace.team(run.teamId);
  const parts = [
    `# Closing report for ${runId}${view.demo ? ' (scripted demo)' : ''}`,
    quote(view.need),
    `The run is ${view.status}${view.outcome ? `, with the outcome ${view.outcome}` : ''}.${checks}`,
    ...section('What was done', done, 'Nobody has reported a finished piece of work.'),
    ...(await sources(context, run.teamId, lines)),
    ...section('What is left', left, 'Nothing is outstanding, beyond what the reports above say.'),
    ...section(
      'Where the files are',
      await whereFilesAre(
        files,
        run,
        members.map(({ agent }) => agent),
      ),
      'No file was changed.',
    ),
    ...delivered,
    '## What it spent',
    `${formatUsd(view.spentUsd)} of a cap of ${formatUsd(view.capUsd)}, by ${plural(members.length, 'agent')}.${assumed}`,
    spend.join('\n'),
  ];
  return `${parts.join('\n\n')}\n`;
}
