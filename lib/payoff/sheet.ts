import { isUtf8 } from 'node:buffer';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { CsvError, parse } from 'csv-parse/sync';
import { badInput } from '@/lib/core/problem';
import { FILE_TOO_LARGE, MAX_FILE_BYTES, MAX_FILE_ROWS } from './limits';

/** A delimited file from its header down. */
export interface Sheet {
  separator: string;
  /** The header's cells, as `columnKey` spells them. */
  header: string[];
  records: { line: number; cells: string[] }[];
}

const SEPARATORS = [',', ';', '\t', '|'];
const MAX_TITLE_LINES = 50;
const MAX_HEADER_LENGTH = 10_000;
/** As many as a spreadsheet has. */
const MAX_COLUMNS = 16_384;
const LINE_BREAK = /\r\n|\n|\r/g;

/** `Cost (USD)`, `costUsd` and `cost_usd` name one column. */
export const columnKey = (name: string): string => name.toLowerCase().replace(/[^a-z0-9]/g, '');

const lineBreaksIn = (text: string): number => text.match(LINE_BREAK)?.length ?? 0;

/** The header is the first line, and the separator the one, that yields the most required columns. */
function findHeader(text: string, required: string[]): { line: number; separator: string } {
  let best = { line: 0, separator: ',', missing: required };
  for (const [index, candidate] of text.split(LINE_BREAK, MAX_TITLE_LINES).entries()) {
    for (const separator of SEPARATORS) {
      const keys = candidate.slice(0, MAX_HEADER_LENGTH).split(separator).map(columnKey);
      const missing = required.filter((name) => !keys.includes(columnKey(name)));
      if (missing.length < best.missing.length) best = { line: index + 1, separator, missing };
    }
  }
  if (best.missing.length === 0) return best;
  const cure = `Save the sheet as CSV, with the columns ${required.join(', ')}.`;
  if (best.line === 0) throw badInput(`The file has no header row. ${cure}`);
  throw badInput(`The header on line ${best.line} lacks ${best.missing.join(', ')}. ${cure}`);
}

function dropLines(text: string, count: number): string {
  return text.replace(new RegExp(`^(?:[^\r\n]*(?:${LINE_BREAK.source})){${count}}`), '');
}

/** A sheet whose columns were formatted whole is saved with a million empty rows. */
function dropEmptyEnd(text: string, separator: string): string {
  const filler = `${separator} \r\n`;
  let end = text.length;
  while (end > 0 && filler.includes(text.charAt(end - 1))) end -= 1;
  return text.slice(0, end);
}

function splitRecords(text: string, separator: string, firstLine: number): Sheet['records'] {
  const records: Sheet['records'] = [];
  // The parser's own count is of the line where a record ends, and takes a quoted CRLF for two.
  let nextLine = firstLine;
  try {
    parse(text, {
      delimiter: separator,
      record_delimiter: ['\r\n', '\n', '\r'],
      ltrim: true,
      relax_quotes: true,
      relax_column_count: true,
      ignore_last_delimiters: MAX_COLUMNS,
      skip_empty_lines: true,
      to: MAX_FILE_ROWS + 2,
      on_record: (cells, { empty_lines }) => {
        records.push({ line: nextLine + empty_lines, cells: cells.map((cell) => cell.trim()) });
        nextLine += 1 + lineBreaksIn(cells.join(' '));
        return null;
      },
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const line = nextLine + Number(error.empty_lines);
    throw badInput(`Line ${line} opens a quote (") that is not closed properly. Close it or remove it.`);
  }
  return records;
}

/** Finds the table in a file as spreadsheets save it: any usual separator, titles above, empty rows. */
export function readSheet(bytes: Uint8Array, required: string[]): Sheet {
  if (bytes.length > MAX_FILE_BYTES) throw badInput(FILE_TOO_LARGE);
  const text = legacyHookDecode(bytes, 'utf-8');
  if (text.trim() === '') throw badInput(`The file is empty. It needs the columns ${required.join(', ')}.`);
  const { line, separator } = findHeader(text, required);
  const garbledAt = text.indexOf('\uFFFD');
  if (garbledAt >= 0 && !isUtf8(bytes)) {
    const garbledLine = 1 + lineBreaksIn(text.slice(0, garbledAt));
    throw badInput(`Line ${garbledLine} is not UTF-8 text. Save the sheet as "CSV UTF-8" and try again.`);
  }
  const table = dropEmptyEnd(dropLines(text, line - 1), separator);
  const [first, ...records] = splitRecords(table, separator, line);
  if (records.length > MAX_FILE_ROWS) {
    const limit = MAX_FILE_ROWS.toLocaleString('en-US');
    throw badInput(`The file has over ${limit} rows. Split it and import each part.`);
  }
  const header = first?.cells.map(columnKey) ?? [];
  // Files joined end to end repeat their header.
  const isHeader = (cells: string[]) => header.every((key, index) => columnKey(cells[index] ?? '') === key);
  return {
    separator,
    header,
    records: records.filter(({ cells }) => cells.some(Boolean) && !isHeader(cells)),
  };
}
