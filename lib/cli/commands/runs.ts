import type { Command } from 'commander';
import { call } from '@/lib/cli/client';
import { watch } from '@/lib/cli/live-view';
import { type NeedOptions, needInput, withNeed } from '@/lib/cli/need-options';
import { EXIT, print, printPatch, progress } from '@/lib/cli/output';
import { describePlan } from '@/lib/cli/views/plan';
import { describeDiff, describeRun, describeRuns } from '@/lib/cli/views/run';
import type { RunStatus } from '@/lib/core/words';
import type { RunView } from '@/lib/owner/views';

interface StartOptions {
  yes?: boolean;
  detach?: boolean;
}

const EXIT_FOR: Record<RunStatus, number> = {
  running: EXIT.done,
  done: EXIT.done,
  failed: EXIT.failed,
  stopped: EXIT.failed,
  waiting: EXIT.needsOwner,
  held: EXIT.needsOwner,
};

/** Bad input is refused sooner than this, and so stays one message. */
const SLOW_PLANNING_MS = 2000;

async function submit(need: string, options: NeedOptions): Promise<RunView> {
  let notice: NodeJS.Timeout | undefined;
  const onSend = () => {
    notice ??= setTimeout(
      progress,
      SLOW_PLANNING_MS,
      'Planning. If there is a referee it runs once first, which can take a while.',
    );
  };
  return call('submit', await needInput(need, options), { onSend }).finally(() => clearTimeout(notice));
}

function printOutcome(run: RunView): void {
  print(run, describeRun);
  process.exitCode = EXIT_FOR[run.status];
}

async function start(submitted: RunView, { yes, detach }: StartOptions): Promise<void> {
  const card = submitted.cards.find(({ kind, status }) => kind === 'plan' && status === 'open');
  const approve = (cardId: string) =>
    call('approve', { cardId }).catch((error) => {
      progress(`${submitted.id} was submitted, and its plan card is ${cardId}.`);
      throw error;
    });
  const run = yes && card ? await approve(card.id) : submitted;
  if (detach) return printOutcome(run);
  if (run.status === 'running') progress(`Following ${run.id}. Ctrl-C leaves it running.`);
  printOutcome(await watch(run.id));
}

async function list({ limit, before }: { limit: string; before?: string }): Promise<void> {
  const runs = await call('runs', { limit, before });
  if (!before || runs.length > 0) return print(runs, describeRuns);
  const { id } = await call('run', { runId: before });
  print(runs, () => `No run is older than ${id}.`);
}

const withStart = (command: Command) =>
  command
    .option('--yes', "approve this plan's card, and no other")
    .option('--detach', 'return at once, and leave the run going');

export function addRunCommands(program: Command): void {
  withNeed(program.command('plan'))
    .description('print the plan for a need, and start nothing')
    .action(async (need: string, options: NeedOptions) => {
      print(await call('plan', await needInput(need, options)), describePlan);
    });

  withStart(withNeed(program.command('run')))
    .description('plan a need and run it, until it ends or waits for you')
    .action(async (need: string, options: NeedOptions & StartOptions) => {
      await start(await submit(need, options), options);
    });

  withStart(program.command('demo'))
    .description('run a scripted team on a bundled repository, with no key and no real spend')
    .action(async (options: StartOptions) => start(await call('startDemo', {}), options));

  program
    .command('runs')
    .description('list runs, newest first')
    .option('--limit <n>', 'how many', '100')
    .option('--before <run>', 'list the runs older than this one')
    .action(list);

  program
    .command('show <run>')
    .description('print a run')
    .option('--wait', 'once it ends or waits for you')
    .action(async (runId: string, { wait }: { wait?: boolean }) => {
      if (wait) printOutcome(await watch(runId));
      else print(await call('run', { runId }), (run) => describeRun(run, { withTraffic: true }));
    });

  program
    .command('diff <run> [handle]')
    .description("print a run's change, or one agent's work so far")
    .option('--unfold', 'print generated and huge files too, as is done when the output is redirected')
    .action(async (runId: string, handle: string | undefined, { unfold = !process.stdout.isTTY }) => {
      const diff = await call('diff', { runId, handle });
      printPatch(diff, describeDiff(diff, { unfold }));
      if (diff.truncated) progress('The change is over the size limit, so some files are left out.');
    });

  program
    .command('report <run>')
    .description("print a run's closing report as Markdown")
    .action(async (runId: string) =>
      print(await call('closingReport', { runId }), ({ markdown }) => markdown),
    );
}
