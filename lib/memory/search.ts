import { sql } from 'drizzle-orm';
import type { Db } from '@/lib/db/db';
import { factsById, rowsOf, type StoredFact } from './store';
import { projectWord, wordsOf } from './words';

// Ranking every match takes as long as there are matches, and a common word matches most facts. So a
// search ranks a bounded set: all that hold its rare words, and some of those that hold its common ones.

const MOST = { characters: 8000, words: 24, holdersOfRareWords: 400, holdersOfCommonWords: 100, together: 3 };
/** A fact that scores less than this share of the best is beside the point. */
const LEAST_SHARE = 0.25;

type Term = { word: string; count: number };

const quoted = ({ word }: Term): string => `'${word}'`;

/** The words of the text that the project knows, rarest first, and the project's own word. */
async function termsIn(db: Db, repository: string, text: string) {
  const own = projectWord(repository);
  // `limit` keeps each word one look-up in the index, whatever the planner guesses.
  const known = await rowsOf<Term>(
    db,
    sql`select word, count
      from unnest(tsvector_to_array(${wordsOf(text.slice(0, MOST.characters))}) || ${own}::text) word,
        lateral (select count from word_counts known
          where known.repository = ${repository} and known.word = word.word limit 1) counted
      order by count, word`,
  );
  const terms = known.filter(({ word }) => word !== own).slice(0, MOST.words);
  return { project: known.find(({ word }) => word === own), terms };
}

/** Text-search queries, each with how many of its matches are worth ranking. */
function probesFor(terms: Term[]): [query: string, limit: number][] {
  let holders = 0;
  const rare = terms.filter(({ count }) => {
    holders += count;
    return holders <= MOST.holdersOfRareWords;
  });
  const common = terms.slice(rare.length, rare.length + MOST.together).map(quoted);
  const probes: [string, number][] = [
    [rare.map(quoted).join(' | '), MOST.holdersOfRareWords],
    [common.join(' & '), MOST.holdersOfCommonWords],
    [common.length > 1 ? (common[0] ?? '') : '', MOST.holdersOfCommonWords],
  ];
  return probes.filter(([query]) => query !== '');
}

/** The current facts that bear on a text, best first. A word counts for more the rarer it is. */
export async function searchFacts(
  db: Db,
  repository: string,
  text: string,
  limit: number,
): Promise<StoredFact[]> {
  const { project, terms } = await termsIn(db, repository, text);
  if (!project || terms.length === 0) return [];

  // Materialised, a probe is planned for the index; the limit outside still stops it early.
  const probes = probesFor(terms).map(
    ([query, most]) => sql`(with matches as materialized (
      select id, position, words from facts where words @@ ${`${quoted(project)} & (${query})`}::tsquery
    ) select * from matches limit ${most})`,
  );
  const newest = sql`(select id, position, words from facts
    where repository = ${repository} and standing = 'current'
    order by position desc limit ${MOST.holdersOfCommonWords})`;
  const weights = terms.map(
    (term) =>
      sql`(words @@ ${quoted(term)}::tsquery)::int * ${Math.log1p(project.count / term.count)}::float8`,
  );
  const ranked = await rowsOf<{ id: string; score: number }>(
    db,
    sql`select distinct id, position, ${sql.join(weights, sql` + `)} as score
      from (${sql.join([...probes, newest], sql` union all `)}) candidates
      order by score desc, position desc limit ${limit}`,
  );

  const least = (ranked[0]?.score ?? 0) * LEAST_SHARE;
  const ids = ranked.filter(({ score }) => score > least).map(({ id }) => id);
  return (await factsById(db, ids)).sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
}
