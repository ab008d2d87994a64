import { formatUsd } from '@/lib/core/money';
import { oneLine, plural } from '@/lib/core/text';
import type { RunSummary, RunView, TrafficLine } from '@/lib/owner/views';
import { nameOf, patchOf, remarksOn } from '@/lib/workspace/patch';
import type { Diff, FileChange } from '@/lib/workspace/types';
import { describeCard } from './card';
import { describeChecks, describeDelivery } from './delivery';
import { indent, lines, paragraphs, table } from './layout';

const state = ({ status, outcome }: RunSummary) => (outcome ? `${status} (${outcome})` : status);
const spend = (run: RunSummary) => `${formatUsd(run.spentUsd)} of ${formatUsd(run.capUsd)}`;
const need = (run: RunSummary, maxLength: number) =>
  `${run.demo ? '(scripted) ' : ''}${oneLine(run.need, maxLength)}`;

export const describeLine = ({ from, to, kind, text }: TrafficLine): string =>
  `${kind.padEnd(9)} ${from} → ${to}: ${oneLine(text, 160)}`;

const BAR_WIDTH = 24;
const MOST_WORKERS_SHOWN = 5;

/** Beneath the Traffic in a terminal: spent, reserved and free money, and who is at work. */
export function describeLive(run: RunView): string {
  const cells = (usd: number) => Math.min(BAR_WIDTH, Math.ceil((BAR_WIDTH * usd) / run.capUsd) || 0);
  const bar = '█'
    .repeat(cells(run.spentUsd))
    .padEnd(cells(run.spentUsd + run.reservedUsd), '▒')
    .padEnd(BAR_WIDTH, '░');
  const working = run.agents.filter(({ status }) => status === 'working');
  return lines(
    `\n${bar} ${spend(run)} spent, ${formatUsd(run.reservedUsd)} reserved`,
    ...working
      .slice(0, MOST_WORKERS_SHOWN)
      .map(({ handle, activity }) => `@${handle}: ${oneLine(activity, 60)}`),
    working.length > MOST_WORKERS_SHOWN && `and ${working.length - MOST_WORKERS_SHOWN} more at work`,
  );
}

/** Names the files whose lines it leaves out, above the patch, where `git apply` passes over them. */
export function describeDiff(diff: Diff, { unfold = false } = {}): string {
  if (diff.files.length === 0) return 'No files have changed.';
  const isShown = (file: FileChange) => file.span && (unfold || !file.folded);
  const mention = (file: FileChange) => {
    const remarks = [`+${file.added} -${file.removed}`, ...remarksOn(file)].join(', ');
    return `# ${file.span ? 'Folded' : 'Too large to print'}: ${nameOf(file)} (${remarks})\n`;
  };
  return [
    ...diff.files.filter((file) => !isShown(file)).map(mention),
    ...diff.files.filter(isShown).map((file) => patchOf(diff, file)),
  ].join('');
}

export const describeRuns = (runs: RunSummary[]): string =>
  runs.length === 0
    ? 'No runs yet. Start one with `headcount run "what you need"`, or try `headcount demo`.'
    : table(
        ['RUN', 'STATUS', 'PATTERN', 'SPENT', 'NEED'],
        runs.map((run) => [run.id, state(run), run.pattern, spend(run), need(run, 50)]),
      );

function headline(run: RunView): string {
  const assumed = run.assumedUsd > 0 ? ` (${formatUsd(run.assumedUsd)} assumed)` : '';
  return lines(
    `${run.id}: ${need(run, 90)}`,
    `${state(run)}, ${spend(run)} spent${assumed}`,
    describeDelivery(run),
    run.blind && 'This is a blind trial: its members and their Traffic are hidden until you have judged it.',
  );
}

function nextStep(run: RunView): string {
  const [card, ...behind] = run.cards.filter(({ status }) => status === 'open');
  return paragraphs(
    card && describeCard(card),
    lines(
      behind.length > 0 && `${plural(behind.length, 'more card')}: headcount cards`,
      run.status === 'running' && `Follow it: headcount show ${run.id} --wait`,
      run.cards.some(({ kind, status }) => kind === 'budget' && status === 'open') &&
        `Or choose the amount: headcount resume ${run.id} --add USD`,
      run.canOfferMerge && `Its work is saved: headcount offer-merge ${run.id}`,
      run.canGiveVerdict && `Judge it: headcount verdict ${run.id} pass|fail`,
    ),
  );
}

/** For the commands that steer a run: where it stands, and what it wants next. */
export const describeBriefly = (run: RunView): string => paragraphs(headline(run), nextStep(run));

export function describeRun(run: RunView, { withTraffic = false } = {}): string {
  const { referee, agents } = run;
  const isOnCard = run.cards[0]?.status === 'open' && run.cards[0].kind === 'merge';
  const roster = agents.map((agent) => [
    `@${agent.handle}`,
    agent.manager ? `@${agent.manager}` : '',
    agent.role,
    agent.model,
    agent.status,
    formatUsd(agent.spentUsd),
  ]);
  return paragraphs(
    headline(run),
    agents.length > 0 && table(['AGENT', 'MANAGER', 'ROLE', 'MODEL', 'STATUS', 'SPENT'], roster),
    withTraffic && run.traffic.map(describeLine).join('\n'),
    run.report && !isOnCard && `Report:\n${indent(run.report)}`,
    referee?.before && !isOnCard && describeChecks(referee),
    nextStep(run),
  );
}
