import { rmSync } from 'node:fs';
import { eq } from 'drizzle-orm';
import { expect, onTestFinished, vi } from 'vitest';
import { minedCommits } from '@/lib/db/schema/calibration';
import { pauseMining } from '@/lib/owner/mining';
import type { TestEngine } from '../support/engine';
import { git, makeRepository, writeFiles } from '../support/repository';

export const REFEREE = 'sh test/all.sh';
const RUN_ALL = 'for each in test/*.case; do . "./$each" || exit 1; done\n';

export function commit(repo: string, message: string, files: Record<string, string> = {}): string {
  writeFiles(repo, files);
  git(repo, 'add', '--all');
  git(repo, 'commit', '--allow-empty', '--message', message);
  return git(repo, 'rev-parse', 'HEAD');
}

export const secretOf = (name: string) => `solution-${name}-7f3a`;

/** The test knows the solution only by its length, so the text of one gives nothing away of the other. */
export const fix = (name: string) => ({
  [`src/${name}`]: secretOf(name),
  [`test/${name}.case`]: `test -s src/${name} # holdout-${name}\n`,
});

/** A repository whose history holds one task for each name. */
export function makeHistory(...names: string[]): string {
  const repo = makeRepository({
    'test/all.sh': RUN_ALL,
    'test/first.case': 'true\n',
    '.gitignore': 'build\n',
  });
  for (const name of names) commit(repo, `Fix ${name}`, fix(name));
  return repo;
}

export function history(...names: string[]): string {
  const repo = makeHistory(...names);
  onTestFinished(() => rmSync(repo, { recursive: true, force: true }));
  return repo;
}

export const searched = (engine: TestEngine, repo: string) =>
  vi.waitFor(
    async () => {
      const view = await engine.owner.followSearch({ repo });
      expect(view.search?.pending).toBe(0);
      return view;
    },
    { timeout: 100_000, interval: 400 },
  );

export async function mine(engine: TestEngine, repo: string, more: object = {}) {
  await engine.owner.findTasks({ repo, referee: REFEREE, ...more });
  return searched(engine, repo);
}

/** Keeps every candidate unchecked, for tests of what comes after a search. */
export async function keepAll({ owner, engine: { db } }: TestEngine, repo: string) {
  await owner.findTasks({ repo, referee: REFEREE });
  await pauseMining(db);
  await db.update(minedCommits).set({ verdict: 'kept' }).where(eq(minedCommits.verdict, 'pending'));
}
