/** How long a query takes from the command line, beside Node's own start: `npx tsx bench/cli.ts`. */
import { loadavg } from 'node:os';
import { execa } from 'execa';
import { median } from 'simple-statistics';
import { openInstallation, PINNED } from '@/tests/support/installation';

const ROUNDS = 9;

async function time(work: () => PromiseLike<{ failed: boolean }>): Promise<number> {
  const samples = [];
  for (let round = 0; round < ROUNDS; round++) {
    const began = performance.now();
    if ((await work()).failed) throw new Error('The command failed');
    samples.push(performance.now() - began);
  }
  return Math.round(median(samples));
}

const headcount = await openInstallation();
try {
  await headcount.serve();
  const { value: run } = await headcount.json(['run', 'Answer me', ...PINNED, '--yes']);
  const medians: Record<string, number> = { 'node -e 0': await time(() => execa('node', ['-e', '0'])) };
  for (const args of [['runs'], ['cards'], ['show', run.id], ['audit']])
    medians[`headcount ${args[0]}`] = await time(() => headcount.cli(args));
  console.table(medians);
  console.log(
    `Milliseconds, median of ${ROUNDS}. Node ${process.version}, load average ${loadavg()[0]?.toFixed(1)}`,
  );
} finally {
  await headcount.close();
}
