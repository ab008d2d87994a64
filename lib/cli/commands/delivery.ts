import type { Command } from 'commander';
import { call } from '@/lib/cli/client';
import { pathOnServer, withCommitChoice } from '@/lib/cli/options';
import { print, progress } from '@/lib/cli/output';
import { describeCard } from '@/lib/cli/views/card';
import { describeChecks } from '@/lib/cli/views/delivery';
import { describeBriefly, describeDiff } from '@/lib/cli/views/run';
import { badInput, refused } from '@/lib/core/problem';
import type { CommitChoice } from '@/lib/supervisor/delivery/types';
import { testGroups } from '@/lib/verify/compare-tests';
import { checksToJudge } from '@/lib/verify/verdict';
import { leadingWith } from '@/lib/workspace/patch';

function parseComment(typed: string) {
  const [, path, line, text] = /^(.+?):(\d+):\s*(.*)$/s.exec(typed) ?? [];
  if (!path)
    throw badInput(`"${typed}" is not a comment on a line. Write it as "src/app.ts:12: your words".`);
  return { path, line: Number(line), text };
}

const absolute = (dir: string | undefined) => dir && pathOnServer(dir);

function addAnswers(program: Command): void {
  program
    .command('review <card>')
    .description('print a merge card, and all that it would bring into its branch')
    .option('--unfold', 'print generated and huge files too')
    .action(async (cardId: string, options: { unfold?: boolean }) => {
      const diff = await call('cardDiff', { cardId });
      const card = await call('card', { cardId });
      const first = card.detail.kind === 'merge' ? checksToJudge(card.detail) : [];
      print(
        { ...diff, card },
        () => `${describeCard(card)}\n\n${describeDiff(leadingWith(diff, first), options)}`,
      );
      if (diff.truncated) progress('This is not every line. For the rest, use `headcount checkout`.');
    });

  const publishing = [
    { name: 'branch', pullRequest: false, about: 'leave a merge card’s work on a new branch' },
    { name: 'pull-request', pullRequest: true, about: 'push a merge card’s work and open a pull request' },
  ];
  for (const { name, pullRequest, about } of publishing) {
    withCommitChoice(program.command(`${name} <card> [branch]`))
      .description(about)
      .action(async (cardId: string, branch: string | undefined, { message, keepCommits }: CommitChoice) =>
        print(await call('publish', { cardId, branch, pullRequest, message, keepCommits }), describeBriefly),
      );
  }

  program
    .command('send-back <card> [text]')
    .description('send a merge card’s work back to the team')
    .option('--comment <file:line:text...>', 'a comment on a line; may be repeated')
    .action(async (cardId: string, text: string | undefined, { comment = [] }: { comment?: string[] }) =>
      print(await call('sendBack', { cardId, text, comments: comment.map(parseComment) }), describeBriefly),
    );
}

export function addDeliveryCommands(program: Command): void {
  addAnswers(program);

  program
    .command('tests <run>')
    .description('list every test that a run’s work changed')
    .action(async (runId: string) => {
      const { referee } = await call('run', { runId });
      const groups = referee && testGroups(referee);
      if (!referee || !groups)
        throw refused(
          'This run has no results test by test. See docs/runners.md for the runners that are read.',
        );
      print(groups, () => describeChecks(referee, Number.POSITIVE_INFINITY));
    });

  program
    .command('checkout <run> [handle]')
    .description('make an editable copy of a run’s result, or of one agent’s work, and print its path')
    .option('--to <dir>', 'a new or empty folder, in place of one in the data folder')
    .action(async (runId: string, handle: string | undefined, { to }: { to?: string }) => {
      print(await call('checkout', { runId, handle, to: absolute(to) }), (copy) => copy.path);
      progress(`To bring in what you commit there: headcount hand-back ${runId}`);
    });

  program
    .command('hand-back <run> [dir]')
    .description('bring in the commits of your copy, rerun the referee and raise a fresh merge card')
    .action(async (runId: string, dir?: string) =>
      print(await call('handBack', { runId, from: absolute(dir) }), describeBriefly),
    );

  program
    .command('offer-merge <run>')
    .description('raise a merge card for the saved work of a run that ended without merging')
    .action(async (runId: string) => print(await call('offerMerge', { runId }), describeBriefly));

  program
    .command('offer-deploy <run>')
    .description('raise a deploy card for what an ended run merged')
    .action(async (runId: string) => print(await call('offerDeploy', { runId }), describeBriefly));
}
