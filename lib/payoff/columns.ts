import { EFFORTS, PATTERNS, type Shape } from '@/lib/core/words';
import { ANCHORS, type PayoffRow, REFEREE_AUTHORS } from './row';
import { type DateOrder, type DecimalMark, readDate, readNumber, Unreadable } from './spellings';

/** How one file writes what a single cell can leave open. */
export interface Conventions {
  decimalMark: DecimalMark | null;
  dateOrder: DateOrder | null;
}

type Reader<T> = (cell: string, conventions: Conventions) => T | Unreadable;

// A spreadsheet may split on a semicolon or a tab whatever we quote, so a formula could start there too.
const CELL_START = '(?<=^|[;\t\r\n])';
const BEFORE_FORMULA = `(?=['" ]*[-=+@＝＋－＠])`;
const FORMULA_START = new RegExp(CELL_START + BEFORE_FORMULA, 'g');
const DEFUSED_START = new RegExp(`${CELL_START}'${BEFORE_FORMULA}`, 'g');
export const defuse = (text: string): string => text.replace(FORMULA_START, "'");

const text: Reader<string> = (cell) =>
  cell === '' ? new Unreadable('is blank. Fill it in') : cell.replace(DEFUSED_START, '');

// Any name but solo counts as a team, so "Solo." must not pass for one.
const patternName: Reader<string> = (cell, conventions) =>
  text(
    cell
      .normalize('NFKC')
      .toLowerCase()
      .replace(/(\.| decides| pair)$/, ''),
    conventions,
  );

const UNKNOWN = /^(|[-–—?]|#?n\/?a|nan|null|none|unknown)$/i;
const optional =
  <T>(read: Reader<T>): Reader<T | null> =>
  (cell, conventions) =>
    UNKNOWN.test(cell) ? null : read(cell, conventions);

const number =
  (isValid: (value: number) => boolean, cure: string): Reader<number> =>
  (cell, { decimalMark }) => {
    const value = readNumber(cell, decimalMark);
    return value instanceof Unreadable || isValid(value) ? value : new Unreadable(`is out of range. ${cure}`);
  };

const amount = number((value) => value >= 0 && value <= 1e9, 'Write 0 to a billion, or leave it blank');
const chance = number((value) => value >= 0 && value <= 1, 'Write a chance like 0.85 or 85%');
const width = number((value) => Number.isSafeInteger(value) && value >= 1, 'Write a whole number from 1');

const oneOf =
  <T extends string>(choices: readonly T[]) =>
  (cell: string): T | Unreadable =>
    choices.find((choice) => choice === cell.toLowerCase()) ??
    new Unreadable(`is not known. Write one of ${choices.join(', ')}`);

const outcome: Reader<boolean> = (cell) => {
  if (/^(1([.,]0+)?|t|true|y|yes|pass(ed)?|success|solved)$/i.test(cell)) return true;
  if (/^(0([.,]0+)?|f|false|n|no|fail(ed|ure)?|unsolved)$/i.test(cell)) return false;
  return new Unreadable('is not an outcome. Write 1 or 0, true or false, yes or no, pass or fail');
};

const RUNG_SEPARATOR = ' > ';
export const formatRungs = (rungs: Shape[]): string =>
  rungs.map(({ pattern, model, width }) => `${pattern} ${model} ${width}`).join(RUNG_SEPARATOR);

const rungs: Reader<Shape[]> = (cell) => {
  const shapes: Shape[] = [];
  if (UNKNOWN.test(cell)) return shapes;
  for (const rung of cell.replace(DEFUSED_START, '').split(RUNG_SEPARATOR)) {
    const [, name = '', model, width] = /^(\S+)\s(.+)\s([1-9]\d*)$/.exec(rung.trim()) ?? [];
    const pattern = oneOf(PATTERNS)(name);
    if (!model || pattern instanceof Unreadable) {
      return new Unreadable('is not a list of shapes. Write it like "solo model-a 1 > vote model-b 3"');
    }
    shapes.push({ pattern, model, width: Number(width) });
  }
  return shapes;
};

export type Field = Exclude<keyof PayoffRow, 'imported'>;

interface Column<F extends Field> {
  name: string;
  read: Reader<PayoffRow[F]>;
  required?: true;
  numeric?: true;
}

/** Each field's column, in the order of an export. */
export const COLUMNS: { [F in Field]: Column<F> } = {
  taskType: { name: 'task_type', read: text, required: true },
  taskId: { name: 'task_id', read: text, required: true },
  pattern: { name: 'pattern', read: patternName, required: true },
  model: { name: 'model', read: text, required: true },
  width: { name: 'width', read: optional(width), required: true, numeric: true },
  success: { name: 'success', read: outcome, required: true },
  costUsd: { name: 'cost_usd', read: optional(amount), required: true, numeric: true },
  effort: { name: 'effort', read: optional(oneOf(EFFORTS)) },
  capUsd: { name: 'cap_usd', read: optional(amount), numeric: true },
  failedRungs: { name: 'failed_rungs', read: rungs },
  seconds: { name: 'seconds', read: optional(amount), numeric: true },
  anchor: { name: 'anchor', read: (cell) => (UNKNOWN.test(cell) ? 'import' : oneOf(ANCHORS)(cell)) },
  predicted: { name: 'predicted', read: optional(chance), numeric: true },
  planningUsd: { name: 'planning_usd', read: optional(amount), numeric: true },
  runId: { name: 'run_id', read: optional(text) },
  at: { name: 'at', read: optional((cell, { dateOrder }) => readDate(cell, dateOrder)) },
  refereeBy: { name: 'referee_by', read: optional(oneOf(REFEREE_AUTHORS)) },
};

export const FIELDS = Object.keys(COLUMNS) as Field[];
