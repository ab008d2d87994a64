import { isConditional, type PayoffRow } from './row';

/** Where the rows behind one point came from. */
export interface Sources {
  /** The latest rows that runs here wrote, newest first. */
  runs: {
    runId: string;
    success: boolean;
    costUsd: number | null;
    afterFailure: boolean;
    at: string | null;
  }[];
  runRows: number;
  importedRows: number;
}

const LISTED_RUNS = 50;

const ranHere = (row: PayoffRow): row is PayoffRow & { runId: string } => Boolean(row.runId) && !row.imported;

export function sourcesOf(rows: PayoffRow[]): Sources {
  const own = rows.filter(ranHere);
  const runs = own.slice(-LISTED_RUNS).map((row) => ({
    runId: row.runId,
    success: row.success,
    costUsd: row.costUsd,
    afterFailure: isConditional(row),
    at: row.at?.toISOString() ?? null,
  }));
  return { runs: runs.reverse(), runRows: own.length, importedRows: rows.length - own.length };
}
