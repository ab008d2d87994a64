import { isDeepStrictEqual } from 'node:util';
import { and, desc, eq, notInArray, sql } from 'drizzle-orm';
import { readHistory } from '@/lib/calibration/history';
import { proveTask } from '@/lib/calibration/task';
import { digestOf } from '@/lib/core/digest';
import { log } from '@/lib/core/log';
import { refused, rootMessageOf } from '@/lib/core/problem';
import type { Db } from '@/lib/db/db';
import { type MinedCommit, minedCommits, taskSearches } from '@/lib/db/schema/calibration';
import { siteAt } from '@/lib/workspace/repository';
import type { Repository } from '@/lib/workspace/types';
import type { Context } from './context';

// Finds tasks in a repository's history. The queue is the table of commits, so a restart loses one check at most.
// A search's `repository` is the full path of the folder that it is for, which may lie below the top.

type Tools = Pick<Context, 'db' | 'workspace' | 'environmentFor'>;
type Search = typeof taskSearches.$inferSelect;

const ofRepository = (repository: string) => eq(minedCommits.repository, repository);
const isPending = eq(minedCommits.verdict, 'pending');
export const ofCommit = ({ repository, commit }: Pick<MinedCommit, 'repository' | 'commit'>) =>
  and(ofRepository(repository), eq(minedCommits.commit, commit));

export const commitsIn = (db: Db, repository: string): Promise<MinedCommit[]> =>
  db
    .select()
    .from(minedCommits)
    .where(ofRepository(repository))
    .orderBy(desc(minedCommits.time), minedCommits.commit);

export async function searchOf(db: Db, repository: string): Promise<Search | undefined> {
  return (await db.select().from(taskSearches).where(eq(taskSearches.repository, repository)))[0];
}

/** Queues the commits whose verdict is not known for these commands. The owner's edits and drops are kept. */
export async function queueCommits(
  { db, workspace: { sandbox } }: Tools,
  source: Repository,
  search: Search,
  count: number,
) {
  if (!sandbox.works)
    throw refused(`Old commits' tests are run only in a sandbox. ${sandbox.cause} ${sandbox.cure}`);
  const { repository } = search;
  const candidates = await readHistory(source, search.referee, count);
  await db.transaction(async (tx) => {
    const isSame = isDeepStrictEqual(await searchOf(tx, repository), search);
    await tx
      .insert(taskSearches)
      .values(search)
      .onConflictDoUpdate({ target: taskSearches.repository, set: search });
    // Older tasks are checked again too, or they would be run with commands that never proved them.
    const isKept = and(ofRepository(repository), eq(minedCommits.verdict, 'kept'));
    if (!isSame) await tx.update(minedCommits).set({ verdict: 'pending' }).where(isKept);
    for (const candidate of candidates) {
      const { parent, tests, verdict } = candidate;
      await tx
        .insert(minedCommits)
        .values({ ...candidate, repository })
        .onConflictDoUpdate({
          target: [minedCommits.repository, minedCommits.commit],
          set: { parent, tests, verdict, output: null },
          // A failure may have been the environment's, which the owner can have mended since.
          setWhere: isSame ? notInArray(minedCommits.verdict, ['kept', 'passes-before', 'flaky']) : sql`true`,
        });
    }
  });
}

async function checkCommit(
  { db, workspace, environmentFor }: Tools,
  row: MinedCommit,
  search: Search,
  signal: AbortSignal,
) {
  const { repository, referee, setup } = search;
  const started = performance.now();
  const files = workspace.team(`tasks-${digestOf(repository).slice(0, 16)}`);
  async function prove() {
    const site = await siteAt(repository);
    const environment = await environmentFor(site, { setup });
    return proveTask({ files, repository: site.repository, referee, environment, signal }, row);
  }
  const found = await prove().catch((error) => ({
    verdict: 'broken' as const,
    output: rootMessageOf(error),
  }));
  if (signal.aborted || !isDeepStrictEqual(await searchOf(db, repository), search)) return;
  const seconds = (performance.now() - started) / 1000;
  await db
    .update(minedCommits)
    .set({ ...found, seconds })
    .where(and(ofCommit(row), isPending));
}

async function workThroughQueue(tools: Tools, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    const [next] = await tools.db
      .select({ row: minedCommits, search: taskSearches })
      .from(minedCommits)
      .innerJoin(taskSearches, eq(taskSearches.repository, minedCommits.repository))
      .where(isPending)
      .orderBy(desc(minedCommits.time))
      .limit(1);
    if (!next) return;
    await checkCommit(tools, next.row, next.search, signal);
  }
}

const miners = new WeakMap<Db, { halt: AbortController; done: Promise<unknown> }>();

export const isMining = (db: Db): boolean => miners.has(db);

/** Checks the queued commits in the background, one at a time, unless this process is doing so already. */
export function resumeMining(tools: Tools): void {
  if (isMining(tools.db)) return;
  const halt = new AbortController();
  const done = workThroughQueue(tools, halt.signal)
    .catch((error) => log.warn(`The search for tasks stopped: ${rootMessageOf(error)}`))
    .finally(() => miners.delete(tools.db));
  miners.set(tools.db, { halt, done });
}

/** Lets go of the check in hand. Its commit stays queued. */
export async function pauseMining(db: Db): Promise<void> {
  const miner = miners.get(db);
  miner?.halt.abort();
  await miner?.done;
}

/** Leaves the repository's queued commits for a later search. */
export async function stopMining(tools: Tools, repository: string): Promise<void> {
  await pauseMining(tools.db);
  await tools.db
    .update(minedCommits)
    .set({ verdict: 'unchecked' })
    .where(and(ofRepository(repository), isPending));
  resumeMining(tools);
}
