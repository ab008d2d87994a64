import type { Command } from 'commander';
import { call } from '@/lib/cli/client';
import { type NeedOptions, needInput, withNeed } from '@/lib/cli/need-options';
import { print } from '@/lib/cli/output';
import { formatUsd } from '@/lib/core/money';
import { oneLine } from '@/lib/core/text';
import type { Results } from '@/lib/owner/api';

const describeOrders = (orders: Results['orders']): string =>
  orders
    .map(
      ({ id, need, dueAt, waitsFor, problem }) =>
        `${id}  ${oneLine(need, 60)}\n  ${problem ?? waitsFor ?? `Due at ${dueAt}.`}`,
    )
    .join('\n') || 'Nothing is queued.';

function describeSpend({ todayUsd, monthUsd, dailyCapUsd, monthlyCapUsd }: Results['spend']): string {
  const line = (name: string, spent: number, cap: number | null) =>
    `${name}: ${formatUsd(spent)}${cap === null ? '' : ` of ${formatUsd(cap)}`}`;
  return `${line('Today', todayUsd, dailyCapUsd)}\n${line('This month', monthUsd, monthlyCapUsd)}`;
}

export function addStandingCommands(program: Command): void {
  withNeed(program.command('queue'))
    .description('submit a need once its project is free, after another, or on a schedule')
    .option('--after <id>', 'a run or a queued need, which must be done and merged first')
    .option('--schedule <cron>', 'five cron fields, such as "0 9 * * 1-5"')
    .action(
      async (
        need: string,
        { after, schedule, ...options }: NeedOptions & { after?: string; schedule?: string },
      ) => {
        print(
          await call('queue', { ...(await needInput(need, options)), after, schedule }),
          ({ id }) => `Queued as ${id}.`,
        );
      },
    );

  program
    .command('queued')
    .description('list the needs that are queued or scheduled')
    .action(async () => print(await call('orders', {}), describeOrders));

  program
    .command('unqueue <id>')
    .description('remove a queued or scheduled need')
    .action(async (id: string) => print(await call('unqueue', { id }), describeOrders));

  program
    .command('spend')
    .description('print what all runs have spent today and this month')
    .action(async () => print(await call('spend', {}), describeSpend));
}
