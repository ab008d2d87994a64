import type { PgTable } from 'drizzle-orm/pg-core';

/** What one table is owed at the next commit. */
export interface Writes {
  table: PgTable;
  inserts?: object[];
  upserts?: object[];
  deletes?: string[];
}

export const into = <Table extends PgTable>(table: Table, inserts: Table['$inferInsert'][]): Writes => ({
  table,
  inserts,
});

/** Rows of one table, held in memory, that remember how they were changed. */
export class Rows<Row extends { id: string }> {
  private readonly byId: Map<string, Row>;
  private readonly changed = new Set<Row>();
  private readonly removed = new Set<string>();

  constructor(
    private readonly table: PgTable,
    rows: Row[],
  ) {
    this.byId = new Map(rows.map((row) => [row.id, row]));
  }

  get size(): number {
    return this.byId.size;
  }

  lookUp(id: string): Readonly<Row> | undefined {
    return this.byId.get(id);
  }

  get(id: string): Readonly<Row> {
    const row = this.byId.get(id);
    if (!row) throw new Error(`No row has the id ${id}`);
    return row;
  }

  all(): Readonly<Row>[] {
    return [...this.byId.values()];
  }

  find(matches: (row: Readonly<Row>) => unknown): Readonly<Row> | undefined {
    for (const row of this.byId.values()) if (matches(row)) return row;
    return undefined;
  }

  filter(matches: (row: Readonly<Row>) => unknown): Readonly<Row>[] {
    return this.all().filter(matches);
  }

  add(row: Row): Readonly<Row> {
    this.byId.set(row.id, row);
    this.changed.add(row);
    this.removed.delete(row.id);
    return row;
  }

  /** Changes the row in place, so that every reference to it stays current. */
  edit(row: Readonly<Row>, patch: Partial<Row>): void {
    this.changed.add(Object.assign(this.get(row.id), patch));
  }

  remove(row: Readonly<Row>): void {
    this.changed.delete(this.get(row.id));
    this.byId.delete(row.id);
    this.removed.add(row.id);
  }

  takeWrites(): Writes {
    const writes = { table: this.table, upserts: [...this.changed], deletes: [...this.removed] };
    this.changed.clear();
    this.removed.clear();
    return writes;
  }
}
