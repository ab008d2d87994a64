/** How long an agent waits for its checkout, its commands and a save: `npx tsx bench/workspace.ts`. */
import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { median } from 'simple-statistics';
import { removeTree } from '@/lib/workspace/disk';
import { inspectRepository } from '@/lib/workspace/repository';
import { suggestEnvironment } from '@/lib/workspace/suggest';
import type { Checkout, Environment } from '@/lib/workspace/types';
import { openWorkspace } from '@/lib/workspace/workspace';
import { makeRepository } from '@/tests/support/repository';

const SOURCE_FILES = Number(process.argv[2] ?? 1_000);
/** 50,000 files of 21,500 bytes. */
const INSTALL = `for n in {1..500}; do
  mkdir -p node_modules/$n && head -c 2150000 /dev/urandom | split -b 21500 - node_modules/$n/
done`;

const signal = new AbortController().signal;
const sources = Array.from({ length: SOURCE_FILES }, (_, n) => [
  `src/${n % 50}/${n}.js`,
  `// ${n}\n`.repeat(500),
]);
const repository = makeRepository({
  ...Object.fromEntries(sources),
  'package.json': '{"dependencies":{"pg":"8"}}',
});
const home = await mkdtemp(path.join(tmpdir(), 'headcount-bench-'));
const workspace = await openWorkspace({ home });
const team = workspace.team('team');
const commit = await team.importBase(await inspectRepository(repository));

async function run(checkout: Checkout, command: string) {
  const { exitCode, output } = await checkout.run(command, { timeoutMs: 60_000, signal });
  if (exitCode !== 0) throw new Error(`${command} failed: ${output}`);
}

let hires = 0;
async function hireAndRun(environment: Environment, command: string) {
  const checkout = await team.checkout(`agent${hires++}`, { commit, environment });
  await run(checkout, command);
  return checkout;
}

async function measure(name: string, rounds: number, job: (round: number) => Promise<unknown>) {
  const times: number[] = [];
  for (let round = 0; round < rounds; round++) {
    const started = performance.now();
    await job(round);
    times.push(performance.now() - started);
  }
  console.log(`| ${name} | ${Math.round(median(times))} | ${Math.round(Math.max(...times))} | ${rounds} |`);
}

try {
  if (!workspace.sandbox.works) throw new Error(workspace.sandbox.cause);
  console.log(`| ${SOURCE_FILES} source files | median ms | worst ms | rounds |\n| --- | --- | --- | --- |`);
  await measure('checkout and first command, no set-up', 5, () => hireAndRun({ setup: null }, 'true'));
  const installed = () => hireAndRun({ setup: INSTALL }, 'test -s node_modules/500/aa');
  await measure('the same for the first agent, whose set-up writes 1 GB in 50,000 files', 1, installed);
  await measure('the same for each later agent', 5, installed);

  const checkout = await installed();
  await measure('a command', 20, () => run(checkout, 'true'));
  await measure('writing a file and saving', 20, async (round) => {
    await checkout.writeFile('src/0/0.js', `// ${round}`);
    await checkout.save('Work');
  });
  const database = await hireAndRun(
    { ...suggestEnvironment(repository).environment, setup: null },
    'psql -l',
  );
  await measure('a command with the Postgres service', 5, () => run(database, 'psql -l'));
} finally {
  await workspace.close();
  await Promise.all([home, repository].map(removeTree));
}
