import type { Command } from 'commander';
import { readUpTo } from '@/lib/cli/attachments';
import { call } from '@/lib/cli/client';
import { wholeNumber } from '@/lib/cli/options';
import { EXIT, print, printFile, progress } from '@/lib/cli/output';
import { describeBadRows, describeImport, describePayoff, describeReplay } from '@/lib/cli/views/payoff';
import { badInput } from '@/lib/core/problem';
import { CARES } from '@/lib/core/words';
import { FILE_TOO_LARGE, MAX_FILE_BYTES } from '@/lib/payoff/limits';

async function readCsv(file: string): Promise<Buffer> {
  const bytes = await readUpTo(file, MAX_FILE_BYTES, 'Name a CSV file.');
  if (bytes.length > MAX_FILE_BYTES) throw badInput(FILE_TOO_LARGE);
  return bytes;
}

async function importRows(file: string, { preview }: { preview?: boolean }): Promise<void> {
  const report = await call('importPayoff', { csvBase64: (await readCsv(file)).toString('base64'), preview });
  print(report, describeImport);
  if (report.bad === 0) return;
  progress(describeBadRows(report.problems, report.bad));
  process.exitCode = EXIT.badInput;
}

async function replayRows(file: string, options: { warm?: string; care: string; referee: boolean }) {
  const care = CARES.find((each) => each === options.care);
  if (!care) throw badInput(`--care must be one of: ${CARES.join(', ')}.`);
  const warm = options.warm === undefined ? undefined : wholeNumber('--warm', options.warm);

  const { parsePayoffCsv } = await import('@/lib/payoff/csv');
  const { rows, problems } = parsePayoffCsv(await readCsv(file));
  // Leaving them out would change the result unseen.
  if (problems.length > 0) throw badInput(describeBadRows(problems, problems.length));

  const { replay } = await import('@/lib/planner/replay');
  print(await replay(rows, { warm, care, referee: options.referee }), describeReplay);
}

export function addPayoffCommands(program: Command): void {
  const payoff = program
    .command('payoff')
    .description('compare each pattern with solo; import and export the rows')
    .option('--type <task-type>', 'the task type to show (default: the one with most rows)')
    .action(async ({ type }: { type?: string }) =>
      print(await call('payoff', { taskType: type }), describePayoff),
    );

  payoff
    .command('import <file>')
    .description('add the rows of a CSV file that are not here yet')
    .option('--preview', 'say what would be added, and add nothing')
    .action(importRows);

  payoff
    .command('export')
    .description('print every row as CSV')
    .action(async () => {
      const result = await call('exportPayoff', {});
      printFile(result, result.csv);
    });

  program
    .command('replay <file>')
    .description('backtest the planner on the rows of a CSV file, with no server or key')
    .option('--warm <n>', 'how many tasks are history (default: a quarter)')
    .option('--care <care>', CARES.join(', '), 'high')
    .option('--no-referee', 'allow one attempt for each task')
    .action(replayRows);
}
