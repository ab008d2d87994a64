import { getTableColumns, getTableName } from 'drizzle-orm';
import { toSnakeCase } from 'drizzle-orm/casing';
import type { PgTable } from 'drizzle-orm/pg-core';

// The supervisor's two busiest statements carry whole rows as JSON, so that their text seldom varies
// and Postgres plans each once. Drizzle's schema still says what the columns are.

function describe(table: PgTable) {
  const columns = Object.entries(getTableColumns(table)).map(([key, column]) => ({
    key,
    column,
    name: toSnakeCase(key),
  }));
  return {
    name: `"${getTableName(table)}"`,
    overwrite: columns.map(({ name }) => `"${name}" = excluded."${name}"`).join(', '),
    encode(row: object): object {
      const encoded: Record<string, unknown> = {};
      for (const { key, column, name } of columns) {
        const value: unknown = Reflect.get(row, key) ?? column.default ?? null;
        if (value !== null) encoded[name] = column.mapToDriverValue(value);
      }
      return encoded;
    },
    decode(encoded: Record<string, unknown>): object {
      const row: Record<string, unknown> = {};
      for (const { key, column, name } of columns) {
        const value = encoded[name];
        row[key] = value === null ? null : column.mapFromDriverValue(value);
      }
      return row;
    },
  };
}

const layouts = new Map<PgTable, ReturnType<typeof describe>>();

export function layoutOf(table: PgTable) {
  const layout = layouts.get(table) ?? describe(table);
  layouts.set(table, layout);
  return layout;
}
