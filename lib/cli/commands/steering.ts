import type { Command } from 'commander';
import { readAttachments } from '@/lib/cli/attachments';
import { call } from '@/lib/cli/client';
import { withAttachments } from '@/lib/cli/need-options';
import { print, progress } from '@/lib/cli/output';
import { describeBriefly } from '@/lib/cli/views/run';
import { HEADCOUNT, OWNER } from '@/lib/core/words';
import type { RunView } from '@/lib/owner/views';

const printRun = async (run: Promise<RunView>) => print(await run, describeBriefly);

export function addSteeringCommands(program: Command): void {
  withAttachments(program.command('send <run> <handle> <text>'))
    .description('give an agent a directive')
    .option('--note', 'send a note, which wakes nobody')
    .action(
      async (runId: string, handle: string, text: string, options: { note?: boolean; attach?: string[] }) => {
        const attachments = await readAttachments(options.attach);
        const kind = options.note ? 'note' : 'directive';
        const run = await call('send', { runId, handle, text, attachments, kind });
        print(run, describeBriefly);
        const reply = run.traffic[run.traffic.findLastIndex(({ from }) => from === OWNER) + 1];
        if (reply?.from === HEADCOUNT && reply.to === OWNER) progress(reply.text);
      },
    );

  program
    .command('stop <run> [handle]')
    .description("stop a run, or one agent's turn")
    .action((runId: string, handle?: string) => printRun(call('stop', { runId, handle })));

  program
    .command('wrap-up <run>')
    .description('have every agent finish the piece in hand and commit')
    .action((runId: string) => printRun(call('wrapUp', { runId })));

  program
    .command('resume <run>')
    .description('go on from a hold')
    .option('--add <usd>', 'raise the cap by this much')
    .action((runId: string, { add }: { add?: string }) => printRun(call('resume', { runId, addUsd: add })));

  program
    .command('verdict <run> <pass|fail>')
    .description("judge a run's result yourself")
    .action((runId: string, verdict: string) => printRun(call('verdict', { runId, verdict })));
}
