import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { MIGRATIONS } from '@/lib/db/db';
import { SCHEMA_VERSION, SCHEMA_VERSIONS } from '@/lib/db/version';

interface Column {
  name: string;
  type: string;
  identity?: object;
  generated?: object;
}

export interface Table {
  name: string;
  /** Without those that Postgres computes from the others. */
  columns: Column[];
}

interface Described {
  name: string;
  columns: Record<string, Column>;
  foreignKeys: Record<string, { tableTo: string }>;
}

/** Headcount's tables at that schema, each after those it refers to. A shared database may hold others too. */
export function allTables(version = SCHEMA_VERSION): Table[] {
  const folder = path.join(MIGRATIONS.migrationsFolder, 'meta');
  const snapshots = readdirSync(folder).filter((name) => name.endsWith('_snapshot.json'));
  // Each migration has one snapshot, in the same order.
  const snapshot = snapshots.sort()[SCHEMA_VERSIONS.findLastIndex((each) => each <= version)];
  if (!snapshot) return [];
  const waiting = new Map<string, Described>();
  for (const table of Object.values<Described>(
    JSON.parse(readFileSync(path.join(folder, snapshot), 'utf8')).tables,
  ))
    waiting.set(table.name, table);

  const ordered: Table[] = [];
  function place(name: string): void {
    const table = waiting.get(name);
    if (!table) return;
    waiting.delete(name);
    for (const { tableTo } of Object.values(table.foreignKeys)) place(tableTo);
    ordered.push({ name, columns: Object.values(table.columns).filter(({ generated }) => !generated) });
  }
  for (const name of waiting.keys()) place(name);
  return ordered;
}
