import { hash } from 'node:crypto';
import type { Db } from '@/lib/db/db';
import { formatRungs } from './columns';
import { type BadRow, parsePayoffCsv } from './csv';
import type { PayoffRow } from './row';
import { shapeId } from './shapes';
import { allRows, recordRows } from './store';

export interface ImportReport {
  /** True when nothing was written, so `added` is what an import would add. */
  preview: boolean;
  added: number;
  known: number;
  bad: number;
  /** The first of the bad rows. */
  problems: BadRow[];
  /** The first of the new rows. */
  sample: Omit<PayoffRow, 'at'>[];
}

const LISTED_PROBLEMS = 100;
const SAMPLE_ROWS = 5;

/**
 * A run's attempt is the same attempt whatever its outcome, so an old export cannot bring back a result
 * that the owner has since corrected. Any other row is known only by what it says.
 */
function identityOf(row: PayoffRow): string {
  const attempt = [row.taskType.trim(), row.taskId.trim(), shapeId(row), formatRungs(row.failedRungs ?? [])];
  // A spreadsheet saves only the digits that it shows.
  const cost = row.costUsd === null ? null : Math.round(row.costUsd * 1e6);
  const particulars = row.runId ? [row.runId] : [row.effort, row.success, cost, row.at?.getTime()];
  return JSON.stringify([attempt, particulars]);
}

function countIn(counts: Map<string, number>, identity: string): number {
  const count = (counts.get(identity) ?? 0) + 1;
  counts.set(identity, count);
  return count;
}

/** Equal lines in one file are separate trials, so a row is new when the file has more of it than we do. */
function newRows(rows: PayoffRow[], stored: PayoffRow[]): Map<string, PayoffRow> {
  const storedCopies = new Map<string, number>();
  const fileCopies = new Map<string, number>();
  const tasks = new Set(rows.map((row) => row.taskId));
  for (const row of stored) if (tasks.has(row.taskId.trim())) countIn(storedCopies, identityOf(row));
  const fresh = new Map<string, PayoffRow>();
  for (const row of rows) {
    const identity = identityOf(row);
    const copy = countIn(fileCopies, identity);
    if (copy <= (storedCopies.get(identity) ?? 0)) continue;
    // Two imports of one file at the same moment agree on this key, so they too add it only once.
    const digest = hash('sha256', identity, 'base64url').slice(0, 22);
    fresh.set(`import:${digest}:${copy}`, Object.assign(row, { imported: true }));
  }
  return fresh;
}

/** Adds the file's good rows that are not here yet, all in one transaction. */
export async function importPayoff(
  db: Db,
  bytes: Uint8Array,
  { preview }: { preview: boolean },
): Promise<ImportReport> {
  const { rows, problems } = parsePayoffCsv(bytes);
  const fresh = newRows(rows, await allRows(db));
  if (!preview) {
    await recordRows(db, fresh);
    // The import waits for its rows to load, so that the next page or plan does not.
    await allRows(db);
  }
  return {
    preview,
    added: fresh.size,
    known: rows.length - fresh.size,
    bad: problems.length,
    problems: problems.slice(0, LISTED_PROBLEMS),
    sample: [...fresh.values()].slice(0, SAMPLE_ROWS).map(({ at, ...row }) => row),
  };
}
