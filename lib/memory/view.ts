import type { Db } from '@/lib/db/db';
import { commitAt } from '@/lib/workspace/repository';
import type { Fact } from './fact';
import { findingsAwaiting } from './filing';
import type { Finding } from './finding';
import { factsAt } from './present';
import { searchFacts } from './search';
import { type Snapshot, snapshotOf } from './snapshot';
import { factsById, newestFacts, type StoredFact } from './store';

const PAGE = 50;
const EXPORT_BATCH = 2000;

export interface Correction extends Finding {
  id: string;
  /** What memory says now. */
  old: string;
}

export interface MemoryView {
  repository: string;
  facts: Fact[];
  /** The `before` that gives the next page. */
  older: number | null;
  corrections: Correction[];
}

/** What the owner has checked out. The memory of a repository that has gone can still be read, all stale. */
export const headOf = async (repository: string): Promise<Snapshot> =>
  snapshotOf(repository, await commitAt({ path: repository }, 'HEAD').catch(() => 'HEAD'));

async function correctionsIn(db: Db, repository: string): Promise<Correction[]> {
  const waiting = await findingsAwaiting(db, repository, 'owner');
  const disputed = await factsById(
    db,
    waiting.flatMap(({ finding }) => finding.replaces ?? []),
  );
  return waiting.flatMap(({ id, finding }) => {
    const old = disputed.find((fact) => fact.id === finding.replaces);
    return old?.standing === 'current' && old.repository === repository
      ? { ...finding, id, old: old.text }
      : [];
  });
}

/** The best matches, or with no query the newest facts. */
export async function viewOf(
  db: Db,
  repository: string,
  query: string,
  before?: number,
): Promise<MemoryView> {
  const found = query.trim()
    ? await searchFacts(db, repository, query, PAGE)
    : await newestFacts(db, repository, PAGE + 1, before);
  const facts = await factsAt(await headOf(repository), found.slice(0, PAGE));
  const older = found.length > PAGE ? (facts.at(-1)?.position ?? null) : null;
  return { repository, facts, older, corrections: await correctionsIn(db, repository) };
}

/** In batches, between which the embedded database can serve the runs. */
export async function allFacts(db: Db, repository: string): Promise<Fact[]> {
  const snapshot = await headOf(repository);
  const facts: Fact[] = [];
  let batch: StoredFact[];
  do {
    batch = await newestFacts(db, repository, EXPORT_BATCH, facts.at(-1)?.position);
    facts.push(...(await factsAt(snapshot, batch)));
  } while (batch.length === EXPORT_BATCH);
  return facts;
}
