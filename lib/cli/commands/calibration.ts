import { setTimeout as sleep } from 'node:timers/promises';
import type { Command } from 'commander';
import { call, follow } from '@/lib/cli/client';
import { pathOnServer } from '@/lib/cli/options';
import { EXIT, print, progress } from '@/lib/cli/output';
import { describeCalibration } from '@/lib/cli/views/calibration';
import { describeLine, describeRun } from '@/lib/cli/views/run';
import { CARES, hasEnded } from '@/lib/core/words';
import type { CalibrationView } from '@/lib/owner/calibration-view';

interface Options {
  repo: string;
  commits?: string;
  referee?: string;
  setup?: string;
  protect?: string[];
  care?: string;
  shape?: string[];
  budget?: string;
  yes?: boolean;
  all?: boolean;
}

const LOOK_AGAIN_MS = 1000;

const repoOf = ({ repo }: Options): string => pathOnServer(repo);

/** A model's id may hold any punctuation but a space. */
function parseShape(text: string) {
  const [model, pattern, width] = text.trim().split(/\s+/);
  return { model, pattern, width };
}

async function find(options: Options): Promise<CalibrationView> {
  const { commits, referee, setup, protect } = options;
  const repo = repoOf(options);
  let view = await call('findTasks', { repo, commits, referee, setup, protect });
  for (let said = ''; view.search?.pending; view = await call('followSearch', { repo })) {
    if (view.search.summary !== said) progress(view.search.summary);
    said = view.search.summary;
    await sleep(LOOK_AGAIN_MS);
  }
  if (view.tasks.length === 0) process.exitCode = EXIT.failed;
  return view;
}

async function start(options: Options): Promise<void> {
  const { care, shape, budget: budgetUsd, yes } = options;
  const { id, cards } = await call('calibrate', {
    repo: repoOf(options),
    care,
    shapes: shape?.map(parseShape),
    budgetUsd,
  });
  if (yes) await call('approve', { cardId: cards[0]?.id });
  const run = await follow(id, (line) => line.kind === 'note' && progress(describeLine(line)));
  print(run, describeRun);
  if (run.status !== 'done') process.exitCode = hasEnded(run.status) ? EXIT.failed : EXIT.needsOwner;
}

const withFind = (command: Command) =>
  command
    .option('--commits <n>', 'how many of the newest commits to look at (default: 200)')
    .option('--referee <command>', "the test command (default: the project's)")
    .option('--setup <command>', "prepares each checkout (default: the project's)")
    .option('--protect <glob...>', 'test files with unusual names');

const withStart = (command: Command) =>
  command
    .option('--care <care>', `the care to settle the answer for: ${CARES.join(', ')} (default: medium)`)
    .option('--shape <shape...>', 'each "MODEL [PATTERN [WIDTH]]" (default: every model alone)')
    .option('--budget <usd>', 'the spend cap')
    .option('--yes', "approve the calibration's card, and no other");

export function addCalibrationCommands(program: Command): void {
  const calibrate = program
    .command('calibrate')
    .description("find the best shape on tasks from a repository's own history")
    .enablePositionalOptions();
  const inRepository = (command: Command) => command.option('--repo <dir>', 'the git repository', '.');
  const subcommand = (name: string, description: string) =>
    inRepository(calibrate.command(name).description(description));
  const edit = async (options: Options, change: { commit: string; need?: string; dropped?: boolean }) =>
    print(await call('editTask', { repo: repoOf(options), ...change }), describeCalibration);

  withStart(withFind(inRepository(calibrate))).action(async (options: Options) => {
    const view = await find(options);
    if (view.tasks.length === 0) return print(view, describeCalibration);
    progress(describeCalibration(view));
    await start(options);
  });

  withFind(subcommand('find', 'search the history for tasks; it calls no model')).action(
    async (options: Options) => print(await find(options), describeCalibration),
  );
  withStart(subcommand('start', 'race shapes over the saved tasks')).action(start);

  subcommand('show', 'print the tasks and what has been found')
    .option('--all', 'with each need in full, and each dropped commit')
    .action(async (options: Options) =>
      print(await call('calibration', { repo: repoOf(options) }), (view) =>
        describeCalibration(view, { everything: options.all }),
      ),
    );
  subcommand('edit <commit> <need>', "reword a task's need").action((commit, need, options) =>
    edit(options, { commit, need }),
  );
  subcommand('drop <commit>', 'leave a task out').action((commit, options) =>
    edit(options, { commit, dropped: true }),
  );
  subcommand('keep <commit>', 'bring a dropped task back').action((commit, options) =>
    edit(options, { commit, dropped: false }),
  );
}
