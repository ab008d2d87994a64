import { and, eq } from 'drizzle-orm';
import { badInput, notFound, refused } from '@/lib/core/problem';
import type { Db } from '@/lib/db/db';
import { findings } from '@/lib/db/schema/memory';
import { type Draft, factsById, insertFacts, retire, type StoredFact, twinsOf, writing } from './store';

// What the owner can do to a project's memory.

export async function findFact(db: Db, id: string): Promise<StoredFact> {
  const [fact] = await factsById(db, [id]);
  if (!fact) throw notFound(`There is no fact ${id}. List them with \`headcount memory\`.`);
  return fact;
}

const outdated = ({ id }: StoredFact) =>
  refused(`${id} has been superseded or forgotten. Look at its history for the current version.`);

/** Adds a fact, or a new version of one. */
export const writeFact = (
  db: Db,
  repository: string,
  words: Pick<Draft, 'kind' | 'text' | 'cites'>,
  old?: StoredFact,
): Promise<StoredFact> =>
  writing(db, repository, async (tx) => {
    if (old && !(await retire(tx, old.id, 'superseded'))) throw outdated(old);
    const twin = (await twinsOf(tx, repository, words.text)).find(({ standing }) => standing === 'current');
    if (twin) throw badInput(`Memory already says that, as ${twin.id}. Edit that fact instead.`);
    // Reworded, it is still about the same run's work, which blind roles must not hear of.
    const draft = { ...words, vouchedBy: 'owner' as const, runId: old?.runId ?? null, lineage: old?.lineage };
    const [id = ''] = await insertFacts(tx, repository, [draft]);
    return findFact(tx, id);
  });

export async function forget(db: Db, fact: StoredFact): Promise<void> {
  if (!(await retire(db, fact.id, 'forgotten'))) throw outdated(fact);
}

/** Answers a pattern's claim that a fact is false, once. */
export async function answerCorrection(db: Db, id: string, approved: boolean): Promise<void> {
  const isWaiting = and(eq(findings.id, id), eq(findings.awaits, 'owner'));
  const answered = await (approved
    ? db.update(findings).set({ awaits: 'filing', vouchedBy: 'owner' }).where(isWaiting).returning()
    : db.delete(findings).where(isWaiting).returning());
  if (answered.length === 0)
    throw notFound(`No correction ${id} is waiting. See those that are with \`headcount memory\`.`);
}
