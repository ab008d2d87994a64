/** How long a merge of many files takes, beside git alone: `npx tsx bench/merge.ts [FILES] [ROUNDS]`. */
import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { median } from 'simple-statistics';
import { removeTree } from '@/lib/workspace/disk';
import { inspectRepository } from '@/lib/workspace/repository';
import { openWorkspace } from '@/lib/workspace/workspace';
import { git, makeRepository } from '@/tests/support/repository';

const FILES = Number(process.argv[2] ?? 10_000);
const ROUNDS = Number(process.argv[3] ?? 5);
/** Edits the half that is there, and adds the other. */
const WORK = `mkdir -p src/{0..99}; for ((n = 0; n < ${FILES}; n++)); do
  printf "export const added%s = $n;\\n" {1..40} >> src/$((n % 100))/$n.js
done`;

const sources = Array.from({ length: FILES / 2 }, (_, n) => [
  `src/${n % 100}/${n}.js`,
  `// ${n}\n`.repeat(200),
]);
const origin = makeRepository(Object.fromEntries(sources));
const scratch = await mkdtemp(path.join(tmpdir(), 'headcount-bench-'));
const workspace = await openWorkspace({ home: path.join(scratch, 'home') });

try {
  const team = workspace.team('team');
  const base = await team.importBase(await inspectRepository(origin));
  const checkout = await team.checkout('lead', { commit: base, environment: { setup: null } });
  await checkout.run(WORK, { timeoutMs: 300_000, signal: new AbortController().signal });
  const work = await checkout.save('Work');
  const store = path.join(scratch, 'home', 'teams', 'team', 'store.git');

  const ways: Record<string, (repository: string) => Promise<void>> = {
    async Headcount(repository) {
      const result = await team.merge({ path: repository, branch: 'main' }, work, 'Add exports');
      if (!result.merged) throw new Error(result.explanation);
    },
    async 'git fetch, and merge --ff-only'(repository) {
      git(repository, '-c', 'maintenance.auto=false', 'fetch', '--quiet', store, work);
      git(repository, '-c', 'maintenance.auto=false', 'merge', '--quiet', '--ff-only', work);
    },
  };
  const times = Object.keys(ways).map((): number[] => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, way] of Object.values(ways).entries()) {
      const repository = path.join(scratch, `${round}-${index}`);
      git(scratch, 'clone', '--quiet', origin, repository);
      const started = performance.now();
      await way(repository);
      times[index]?.push(performance.now() - started);
      const changed = git(repository, 'diff', '--name-only', base).split('\n').length;
      if (changed !== FILES) throw new Error(`${changed} files changed, and not ${FILES}`);
    }
  }

  console.log(`| a merge of ${FILES} files | median ms | worst ms | rounds |\n| --- | --- | --- | --- |`);
  for (const [index, name] of Object.keys(ways).entries()) {
    const own = times[index] ?? [];
    console.log(`| ${name} | ${Math.round(median(own))} | ${Math.round(Math.max(...own))} | ${ROUNDS} |`);
  }
  const [ours = 0, gits = 0] = times.map((own) => median(own));
  console.log(`\nHeadcount takes ${(ours / gits).toFixed(2)} times as long as git alone. The target is 2.`);
} finally {
  await workspace.close();
  await Promise.all([scratch, origin].map(removeTree));
}
