import { and, desc, eq, inArray, notInArray, or, type SQL, type SQLWrapper, sql } from 'drizzle-orm';
import { oneLine } from '@/lib/core/text';
import type { Db } from '@/lib/db/db';
import { runs, traffic } from '@/lib/db/schema/teams';
import { searchable } from '@/lib/db/searchable';
import type { RunSummary, TrafficLine } from '@/lib/owner/views';
import { listRuns } from './list';
import { lineView } from './present';

const MOST = { words: 8, runs: 8, candidateRuns: 200, lines: 20, linesFromIndex: 500, runsRead: 50 };
/** A shorter start of a word would match too many to be quick. The last word may still be being typed. */
const LEAST_PREFIX = { last: 3, others: 4 };
const EXCERPT = { before: 30, length: 160 };

export interface Found {
  runs: RunSummary[];
  /** Each line's text is cut to the part that matches. */
  lines: (TrafficLine & { runId: string; need: string })[];
}

type Term = { word: string; isPrefix: boolean };

/** Letters and digits alone, so that none means anything to a regular expression or `to_tsquery`. */
const wordsIn = (text: string): string[] => (text.match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).slice(0, MOST.words);

const termsOf = (words: string[]): Term[] =>
  words.map((word, at) => ({
    word,
    isPrefix: word.length >= (at === words.length - 1 ? LEAST_PREFIX.last : LEAST_PREFIX.others),
  }));

/** Quicker than `ilike`, which makes a lower-case copy of each text. */
const matchesAll = (column: SQLWrapper, patterns: string[]) =>
  and(...patterns.map((pattern) => sql`${column} ~* ${pattern}`));

const runsCalled = (db: Db, ids: string[]) => listRuns(db, ids.length, inArray(runs.id, ids));

async function findRuns(db: Db, text: string, words: string[]): Promise<RunSummary[]> {
  const candidates = await db
    .select({ id: runs.id, request: runs.request })
    .from(runs)
    .where(and(eq(runs.planOnly, false), or(eq(runs.id, text), matchesAll(runs.request, words))))
    .orderBy(desc(runs.createdAt))
    .limit(MOST.candidateRuns);
  // The stored request holds more than the need.
  const holdsAll = (need: string) => words.every((word) => need.toLowerCase().includes(word.toLowerCase()));
  const ids = candidates
    .filter(({ id, request }) => id === text || holdsAll(request.need))
    .map(({ id }) => id);
  return runsCalled(db, ids.slice(0, MOST.runs));
}

/** Materialised, the search is planned for the index; the limit outside still stops it early. */
function anyLines(db: Db, terms: Term[], isShown: SQL) {
  const query = terms.map(({ word, isPrefix }) => (isPrefix ? `${word}:*` : word)).join(' & ');
  const matches = db
    .select({ place: sql`ctid` })
    .from(traffic)
    .where(sql`${searchable(traffic.text)} @@ to_tsquery('simple', ${query})`);
  const first = sql`with matches as materialized ${matches} select * from matches limit ${MOST.linesFromIndex}`;
  return db
    .select()
    .from(traffic)
    .where(and(sql`ctid = any(array(${first}))`, isShown));
}

/** Each run is read by its key, newest first, and only until there are enough lines. */
async function recentLines(db: Db, terms: Term[], isShown: SQL) {
  // The longest word is the likeliest to rule a line out.
  const patterns = terms
    .toSorted((a, b) => b.word.length - a.word.length)
    .map(({ word, isPrefix }) => `(^|[^[:alnum:]])${word}${isPrefix ? '' : '($|[^[:alnum:]])'}`);
  const newest = db
    .select({ id: runs.id })
    .from(runs)
    .orderBy(desc(runs.createdAt))
    .limit(MOST.runsRead)
    .as('newest');
  const lines = db
    .select()
    .from(traffic)
    .where(and(eq(traffic.runId, newest.id), isShown, matchesAll(traffic.text, patterns)))
    .orderBy(desc(traffic.seq))
    .limit(MOST.lines)
    .as('line');
  return (await db.select().from(newest).crossJoinLateral(lines).limit(MOST.lines)).map(({ line }) => line);
}

/** The index gives no order, and is slowest for the commonest words, which the newest runs have enough of. */
async function findLines(db: Db, terms: Term[], isShown: SQL) {
  const recent = await recentLines(db, terms, isShown);
  if (recent.length === MOST.lines) return recent;
  const lines = [...recent, ...(await anyLines(db, terms, isShown))];
  return [...new Map(lines.map((line) => [`${line.runId} ${line.seq}`, line])).values()];
}

function excerpt(text: string, word: string): string {
  const start = Math.max(0, text.search(new RegExp(word, 'iu')) - EXCERPT.before);
  return oneLine(start > 0 ? `…${text.slice(start).toWellFormed()}` : text, EXCERPT.length);
}

/** The runs and Traffic lines that hold every word of `text`, newest first. */
export async function search(db: Db, text: string, hiddenRunIds: string[]): Promise<Found> {
  const words = wordsIn(text);
  const [first] = words;
  if (!first) return { runs: [], lines: [] };

  const lines = (await findLines(db, termsOf(words), notInArray(traffic.runId, hiddenRunIds)))
    .sort((a, b) => b.at.getTime() - a.at.getTime() || b.seq - a.seq)
    .slice(0, MOST.lines);
  const sources = await runsCalled(
    db,
    lines.map(({ runId }) => runId),
  );
  return {
    runs: await findRuns(db, text, words),
    lines: lines.flatMap((line) => {
      const run = sources.find(({ id }) => id === line.runId);
      if (!run) return [];
      const need = oneLine(run.need, EXCERPT.length);
      return { ...lineView(line), text: excerpt(line.text, first), runId: run.id, need };
    }),
  };
}
