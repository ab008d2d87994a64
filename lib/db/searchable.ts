import { type AnyColumn, type SQL, sql } from 'drizzle-orm';

/**
 * A column's words, for a search and for the index that serves it. Left alone, Postgres would keep
 * `src/due-date.js` whole and drop `<tags>`; and it refuses over a megabyte of words.
 */
export const searchable = (column: AnyColumn): SQL =>
  sql`to_tsvector('simple', regexp_replace(left(${column}, 50000), '[-+./:<>@&~]', ' ', 'g'))`;
