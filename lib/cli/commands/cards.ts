import type { Command } from 'commander';
import { call, follow } from '@/lib/cli/client';
import { withCommitChoice } from '@/lib/cli/options';
import { EXIT, print } from '@/lib/cli/output';
import { describeCards } from '@/lib/cli/views/card';
import { describeBriefly } from '@/lib/cli/views/run';
import type { CommitChoice } from '@/lib/supervisor/delivery/types';

async function approve(
  cardId: string,
  { amount, answer, message, keepCommits }: { amount?: string; answer?: string } & CommitChoice,
): Promise<void> {
  let run = await call('approve', { cardId, amountUsd: amount, answer, message, keepCommits });
  // Whoever approves a merge expects it in the repository when the command returns.
  if (run.cards.some(({ id, kind }) => id === cardId && kind === 'merge')) run = await follow(run.id);
  print(run, describeBriefly);
  if (run.cards.some(({ id, status }) => id === cardId && status === 'open')) process.exitCode = EXIT.failed;
}

export function addCardCommands(program: Command): void {
  program
    .command('cards')
    .description('list the decisions that wait for you, most urgent first')
    .action(async () => print(await call('cards', {}), describeCards));

  withCommitChoice(program.command('approve <card>'))
    .description('approve a card')
    .option('--amount <usd>', 'grant this amount in place of the one shown')
    .option('--answer <text>', 'your answer to a question')
    .action(approve);

  program
    .command('deny <card>')
    .description('deny a card')
    .option('--reason <text>', 'passed on to whoever asked')
    .option('--wrong', "a merge card's work is wrong, and not just unwanted: it counts as a failure")
    .action(async (cardId: string, options: { reason?: string; wrong?: boolean }) => {
      print(await call('deny', { cardId, reason: options.reason, wrong: options.wrong }), describeBriefly);
    });
}
