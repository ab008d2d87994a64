import { and, desc, eq, getTableColumns, inArray, lt, type SQL, sql } from 'drizzle-orm';
import { digestOf } from '@/lib/core/digest';
import { newId } from '@/lib/core/id';
import { oneLine, storable } from '@/lib/core/text';
import type { Db } from '@/lib/db/db';
import { facts, wordCounts } from '@/lib/db/schema/memory';
import { MAX_FACT_LENGTH, type Standing } from './fact';
import { projectWord, wordsOf } from './words';

const { words: _, ...columns } = getTableColumns(facts);
const selectFacts = (db: Db) => db.select(columns).from(facts);

export const rowsOf = async <Row>(db: Db, query: SQL): Promise<Row[]> =>
  ((await db.execute(query)) as { rows: Row[] }).rows;

export type StoredFact = Omit<typeof facts.$inferSelect, 'words'>;
export type Draft = Pick<StoredFact, 'kind' | 'text' | 'cites' | 'vouchedBy' | 'runId'> & {
  lineage?: string;
};

// A literal, since the planner cannot match a parameter with the index's condition.
const isCurrent = sql`${facts.standing} = 'current'`;

/** Case, spacing and a closing full stop make no new fact. */
export const digestFor = (repository: string, text: string): string =>
  digestOf([repository, oneLine(text, MAX_FACT_LENGTH).toLowerCase().replace(/\.$/, '')]);

/** A project's writers take turns, which keeps out duplicates and deadlocks over word counts. */
export const writing = <T>(db: Db, repository: string, write: (tx: Db) => Promise<T>): Promise<T> =>
  db.transaction(async (tx) => {
    await tx.execute(sql`select pg_advisory_xact_lock(hashtext(${projectWord(repository)}))`);
    return write(tx);
  });

/** Call it within `writing`. Returns the new ids. */
export async function insertFacts(tx: Db, repository: string, drafts: Draft[]): Promise<string[]> {
  const rows = drafts.map((draft) => {
    const id = newId('fact');
    const text = oneLine(draft.text, MAX_FACT_LENGTH);
    const searched = [text, ...draft.cites.map(({ path }) => path)].join(' ');
    return {
      ...draft,
      id,
      repository,
      text,
      lineage: draft.lineage ?? id,
      standing: 'current' as const,
      digest: digestFor(repository, text),
      words: sql`${wordsOf(searched)} || ${projectWord(repository)}::tsvector`,
    };
  });
  const added = tx.insert(facts).values(rows).returning({ words: facts.words });
  await tx.execute(sql`
    with added as (${added.getSQL()})
    insert into ${wordCounts} (repository, word, count)
    select ${repository}, word, count(*) from added, unnest(tsvector_to_array(words)) word group by word
    on conflict (repository, word) do update set count = ${wordCounts}.count + excluded.count`);
  return rows.map(({ id }) => id);
}

/** False when it was no longer current. */
export async function retire(tx: Db, id: string, standing: Exclude<Standing, 'current'>): Promise<boolean> {
  const isStanding = and(eq(facts.id, id), eq(facts.standing, 'current'));
  const retired = await tx.update(facts).set({ standing, words: null }).where(isStanding).returning();
  return retired.length > 0;
}

/** The facts that say the same, retired ones included. */
export const twinsOf = (db: Db, repository: string, text: string): Promise<StoredFact[]> =>
  selectFacts(db).where(eq(facts.digest, digestFor(repository, text)));

export const factsById = (db: Db, ids: string[]): Promise<StoredFact[]> =>
  selectFacts(db).where(inArray(facts.id, ids.map(storable)));

export const versionsOf = (db: Db, { lineage }: StoredFact): Promise<StoredFact[]> =>
  selectFacts(db).where(eq(facts.lineage, lineage)).orderBy(desc(facts.position));

export const newestFacts = (
  db: Db,
  repository: string,
  limit: number,
  before?: number,
): Promise<StoredFact[]> =>
  selectFacts(db)
    .where(and(eq(facts.repository, repository), isCurrent, before ? lt(facts.position, before) : undefined))
    .orderBy(desc(facts.position))
    .limit(limit);

/** Steps from one project to the next in the index, where `distinct` would read every fact. */
export const projectsWithFacts = (db: Db): Promise<{ path: string | null }[]> =>
  rowsOf(
    db,
    sql`with recursive known(path) as (
      select min(repository) from ${wordCounts}
      union all
      select (select min(repository) from ${wordCounts} where repository > path) from known where path is not null
    ) select path from known`,
  );
