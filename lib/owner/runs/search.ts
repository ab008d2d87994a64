import { and, desc, eq, ilike, inArray, or, type SQL, sql } from 'drizzle-orm';
import { oneLine } from '@/lib/core/text';
import type { Db } from '@/lib/db/db';
import { runs, traffic } from '@/lib/db/schema/teams';
import { searchable } from '@/lib/db/searchable';
import type { RunSummary, TrafficLine } from '@/lib/owner/views';
import { listRuns } from './list';
import { lineView } from './present';

const MOST = { words: 8, runs: 8, candidateRuns: 200, lines: 20, linesFromIndex: 500, runsRead: 100 };
/** A shorter start of a word would match too many to be quick. */
const LEAST_PREFIX = 3;
const EXCERPT = { before: 30, length: 160 };

export interface Found {
  runs: RunSummary[];
  /** Each line's text is cut to the part that matches. */
  lines: (TrafficLine & { runId: string; need: string })[];
}

/** Letters and digits alone, so that none means anything to `ilike` or `to_tsquery`. */
const wordsIn = (text: string): string[] => (text.match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).slice(0, MOST.words);

const holdsAll = (column: Parameters<typeof ilike>[0], words: string[]) =>
  and(...words.map((word) => ilike(column, sql`${`%${word}%`}`)));

async function findRuns(db: Db, text: string, words: string[]): Promise<RunSummary[]> {
  const candidates = await listRuns(
    db,
    MOST.candidateRuns,
    or(eq(runs.id, text), holdsAll(runs.request, words)),
  );
  // The stored request holds more than the need.
  const isMatch = ({ id, need }: RunSummary) =>
    id === text || words.every((word) => need.toLowerCase().includes(word.toLowerCase()));
  return candidates.filter(isMatch).slice(0, MOST.runs);
}

function lineMatches(words: string[]): SQL {
  const terms = words.map((word) => (word.length < LEAST_PREFIX ? word : `${word}:*`));
  return sql`${searchable(traffic.text)} @@ to_tsquery('simple', ${terms.join(' & ')})`;
}

/** Materialised, the search is planned for the index; the limit outside still stops it early. */
function anyLines(db: Db, words: string[]) {
  const matches = db.select({ place: sql`ctid` }).from(traffic).where(lineMatches(words));
  const first = sql`with matches as materialized ${matches} select * from matches limit ${MOST.linesFromIndex}`;
  return db.select().from(traffic).where(sql`ctid = any(array(${first}))`);
}

/** Each run is read by its key, newest first, and only until there are enough lines. */
function recentLines(db: Db, words: string[]) {
  const newest = db
    .select({ id: runs.id })
    .from(runs)
    .orderBy(desc(runs.createdAt))
    .limit(MOST.runsRead)
    .as('newest');
  const lines = db
    .select()
    .from(traffic)
    .where(and(eq(traffic.runId, newest.id), holdsAll(traffic.text, words)))
    .orderBy(desc(traffic.seq))
    .limit(MOST.lines)
    .as('line');
  return db.select().from(newest).crossJoinLateral(lines).limit(MOST.lines);
}

/** The index gives matches in no order. When there are too many to take, the newest runs are read as well. */
async function findLines(db: Db, words: string[]) {
  const indexed = await anyLines(db, words);
  if (indexed.length < MOST.linesFromIndex) return indexed;
  const recent = (await recentLines(db, words)).map(({ line }) => line);
  return [...new Map([...recent, ...indexed].map((line) => [`${line.runId} ${line.seq}`, line])).values()];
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

  const lines = (await findLines(db, words))
    .filter(({ runId }) => !hiddenRunIds.includes(runId))
    .sort((a, b) => b.at.getTime() - a.at.getTime() || b.seq - a.seq)
    .slice(0, MOST.lines);
  const sources = await listRuns(
    db,
    MOST.lines,
    inArray(
      runs.id,
      lines.map(({ runId }) => runId),
    ),
  );
  return {
    runs: await findRuns(db, text, words),
    lines: lines.flatMap((line) => {
      const run = sources.find(({ id }) => id === line.runId);
      if (!run) return [];
      return {
        ...lineView(line),
        text: excerpt(line.text, first),
        runId: run.id,
        need: oneLine(run.need, EXCERPT.length),
      };
    }),
  };
}
