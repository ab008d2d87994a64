import { stringify } from 'csv-stringify/sync';
import { badInput } from '@/lib/core/problem';
import { oneLine } from '@/lib/core/text';
import { COLUMNS, type Conventions, defuse, FIELDS, type Field, formatRungs } from './columns';
import type { PayoffRow } from './row';
import { columnKey, readSheet, type Sheet } from './sheet';
import { dateOrderOf, decimalMarkOf, Unreadable } from './spellings';

export interface BadRow {
  line: number;
  message: string;
}

const REQUIRED = FIELDS.filter((field) => COLUMNS[field].required).map((field) => COLUMNS[field].name);
const MAX_CELL_LENGTH = 2000;
const TOO_LONG = new Unreadable(`is over ${MAX_CELL_LENGTH} characters. Shorten it`);

type Layout = { field: Field; index: number }[];

function layoutOf({ header }: Sheet): Layout {
  return FIELDS.flatMap((field) => {
    const { name } = COLUMNS[field];
    const index = header.indexOf(columnKey(name));
    if (index !== header.lastIndexOf(columnKey(name))) {
      throw badInput(`The header has two ${name} columns. Remove or rename one.`);
    }
    return index < 0 ? [] : [{ field, index }];
  });
}

function conventionsOf({ records, separator }: Sheet, layout: Layout): Conventions {
  const numbers: string[] = [];
  const dates: string[] = [];
  for (const { field, index } of layout) {
    if (field !== 'at' && !COLUMNS[field].numeric) continue;
    for (const { cells } of records) {
      const cell = cells[index];
      if (cell && cell.length <= MAX_CELL_LENGTH) (field === 'at' ? dates : numbers).push(cell);
    }
  }
  const isPlainCsv = separator === ',' && !numbers.some((cell) => cell.includes(','));
  return { decimalMark: isPlainCsv ? '.' : decimalMarkOf(numbers), dateOrder: dateOrderOf(dates) };
}

/** A stray separator or quote moves every later cell, so such a row is refused even if it would read. */
function faultInSplitting(cells: string[], columnCount: number): string | undefined {
  if (cells.some((cell) => cell.startsWith('"') && /[\r\n]/.test(cell))) {
    return 'A quote (") is left open, and swallows the lines up to the next one. Close it or remove it.';
  }
  const stray = cells.slice(columnCount).find(Boolean);
  return (
    stray &&
    `"${oneLine(stray, 60)}" lies past the last column. Put quotes round any cell that holds the separator.`
  );
}

/** The row, or what is wrong with it. */
function readRow(cells: string[], layout: Layout, conventions: Conventions): PayoffRow | string {
  const row: Partial<Record<Field, unknown>> = {};
  for (const { field, index } of layout) {
    const { name, read } = COLUMNS[field];
    const cell = cells[index] ?? '';
    const value = cell.length > MAX_CELL_LENGTH ? TOO_LONG : read(cell, conventions);
    if (value instanceof Unreadable) return `${name} ${cell && `"${oneLine(cell, 60)}" `}${value.reason}.`;
    row[field] = value;
  }
  row.anchor ??= 'import';
  // The layout holds every required field, and COLUMNS ties each reader to its field's type.
  return row as PayoffRow;
}

/** Reads the good rows and names the bad. Throws a bad-input Problem if the file as a whole is unreadable. */
export function parsePayoffCsv(bytes: Uint8Array): { rows: PayoffRow[]; problems: BadRow[] } {
  const sheet = readSheet(bytes, REQUIRED);
  const layout = layoutOf(sheet);
  const conventions = conventionsOf(sheet, layout);
  const columnCount = sheet.header.findLastIndex(Boolean) + 1;
  const rows: PayoffRow[] = [];
  const problems: BadRow[] = [];
  for (const { line, cells } of sheet.records) {
    const result = faultInSplitting(cells, columnCount) ?? readRow(cells, layout, conventions);
    if (typeof result === 'string') problems.push({ line, message: result });
    else rows.push(result);
  }
  return { rows, problems };
}

function formatCell(value: PayoffRow[Field]): string {
  if (value === null || value === undefined) return '';
  if (typeof value === 'string') return defuse(value);
  if (value instanceof Date) return value.toISOString();
  if (Array.isArray(value)) return defuse(formatRungs(value));
  return String(Number(value));
}

/** No cell can become a formula, and `parsePayoffCsv` reads back every field. */
export function formatPayoffCsv(rows: readonly PayoffRow[]): string {
  const header = FIELDS.map((field) => COLUMNS[field].name);
  const records = rows.map((row) => FIELDS.map((field) => formatCell(row[field])));
  return stringify([header, ...records], { quoted_match: /\r/ });
}
