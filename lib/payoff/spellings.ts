/** Numbers and dates as people write them. What one cell leaves open, the rest of its file may settle. */

/** Why a cell cannot be read, worded to follow its column and value. Returned, since throwing is slow. */
export class Unreadable {
  constructor(readonly reason: string) {}
}

export type DecimalMark = '.' | ',';
export type DateOrder = 'day-first' | 'month-first';

/** The value that all the cells which show one agree on. */
function consensus<T>(cells: string[], shownBy: (cell: string) => T | null): T | null {
  const shown = new Set(cells.map(shownBy));
  shown.delete(null);
  return shown.size === 1 ? ([...shown][0] ?? null) : null;
}

const WRITTEN_WITH = {
  '.': /^[+-]?(?=\.?\d)(\d*|[1-9]\d{0,2}([,'’ ]\d{3})+)(\.\d*)?(e[+-]?\d+)?$/i,
  ',': /^[+-]?(?=,?\d)(\d*|[1-9]\d{0,2}([.'’ ]\d{3})+)(,\d*)?(e[+-]?\d+)?$/i,
};

const withoutUnit = (cell: string): string =>
  cell
    .normalize('NFKC')
    .replace(/US\$|USD|[$%]/i, '')
    .trim();

function markShownBy(digits: string): DecimalMark | null {
  const point = WRITTEN_WITH['.'].test(digits);
  if (point === WRITTEN_WITH[','].test(digits)) return null;
  return point ? '.' : ',';
}

export const decimalMarkOf = (cells: string[]): DecimalMark | null =>
  consensus(cells, (cell) => markShownBy(withoutUnit(cell)));

/** Reads `$1,234.50`, `0,25` or `85%`. `1,234` needs the file's decimal mark. */
export function readNumber(cell: string, fileMark: DecimalMark | null): number | Unreadable {
  const digits = withoutUnit(cell);
  const mark = markShownBy(digits) ?? (/[.,]/.test(digits) ? fileMark : '.');
  if (!WRITTEN_WITH[mark ?? '.'].test(digits)) return new Unreadable('is not a number. Write it like 0.25');
  if (mark === null) {
    const [whole, rest] = digits.split(/[.,]/);
    return new Unreadable(`could be ${whole}${rest} or ${whole}.${rest}0. Write one of those`);
  }
  const plain = digits.replace(mark === '.' ? /[,'’ ]/g : /[.'’ ]/g, '').replace(',', '.');
  return Number(plain) / (cell.includes('%') ? 100 : 1);
}

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const YEAR_FIRST = /^(?<year>\d{4})[-/.](?<month>\d\d?)[-/.](?<day>\d\d?)$/;
const COMPACT = /^(?<year>\d{4})(?<month>\d\d)(?<day>\d\d)$/;
const NAME_FIRST = /^(?<month>[a-z]{3})[a-z]*\.? (?<day>\d\d?)(?:st|nd|rd|th)?,? (?<year>\d{4})$/i;
const NAME_SECOND =
  /^(?<day>\d\d?)(?:st|nd|rd|th|\.)?[ -](?<month>[a-z]{3})[a-z]*[.,]?[ -](?<year>\d\d|\d{4})$/i;
const DOTTED = /^(?<day>\d\d?)\.(?<month>\d\d?)\.(?<year>\d\d|\d{4})$/;
const IN_ORDER = {
  'day-first': /^(?<day>\d\d?)[-/](?<month>\d\d?)[-/](?<year>\d\d|\d{4})$/,
  'month-first': /^(?<month>\d\d?)[-/](?<day>\d\d?)[-/](?<year>\d\d|\d{4})$/,
};
const TIME =
  /(?:T|,? )(\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))?\s?([ap]m)?\s?(?:Z|UTC|GMT)?(?:([+-])(\d\d):?(\d\d)?)?$/i;
/** A spreadsheet's count of days, as it saves a date whose format was cleared. */
const SERIAL = /^\d{5}([.,]\d+)?$/;
const SERIAL_ZERO = Date.UTC(1899, 11, 30);
const NOT_A_DATE = new Unreadable('is not a date. Write it like 2026-03-31 or 2026-03-31 14:30');

function midnightOf(day: string, pattern: RegExp): number | null {
  const parts = pattern.exec(day)?.groups;
  if (!parts?.year || !parts.month) return null;
  const year = Number(parts.year.padStart(4, '20'));
  const month = Number(parts.month) || MONTHS.indexOf(parts.month.toLowerCase()) + 1;
  const date = new Date(Date.UTC(year, month - 1, Number(parts.day)));
  return date.getUTCMonth() === month - 1 ? date.getTime() : null;
}

function millisecondsIntoDay(cell: string): number | null {
  const [, hour = 0, minute = 0, second = 0, half, sign, zoneHour = 0, zoneMinute = 0] =
    TIME.exec(cell) ?? [];
  if (+hour > (half ? 12 : 23) || +minute > 59 || +second >= 60) return null;
  const hours = half ? (+hour % 12) + (half.toLowerCase() === 'pm' ? 12 : 0) : +hour;
  const zoneMinutes = (sign === '-' ? -1 : 1) * (+zoneHour * 60 + +zoneMinute);
  return (hours * 60 + +minute - zoneMinutes) * 60_000 + Math.round(+second * 1000);
}

function bothOrders(cell: string): Record<DateOrder, number | null> {
  const day = cell.replace(TIME, '');
  return {
    'day-first': midnightOf(day, IN_ORDER['day-first']),
    'month-first': midnightOf(day, IN_ORDER['month-first']),
  };
}

function orderShownBy(cell: string): DateOrder | null {
  const readings = bothOrders(cell);
  if ((readings['day-first'] === null) === (readings['month-first'] === null)) return null;
  return readings['day-first'] === null ? 'month-first' : 'day-first';
}

export const dateOrderOf = (cells: string[]): DateOrder | null =>
  consensus(
    cells.filter((cell) => !/^\d{4}/.test(cell)),
    orderShownBy,
  );

/** A time without a zone is UTC. `01/02/2026` needs the file's order of day and month. */
export function readDate(cell: string, fileOrder: DateOrder | null): Date | Unreadable {
  if (SERIAL.test(cell)) return new Date(SERIAL_ZERO + Math.round(+cell.replace(',', '.') * 86_400) * 1000);
  const time = millisecondsIntoDay(cell);
  if (time === null) return NOT_A_DATE;
  const day = cell.replace(TIME, '');
  for (const pattern of [YEAR_FIRST, COMPACT, DOTTED, NAME_FIRST, NAME_SECOND]) {
    const midnight = midnightOf(day, pattern);
    if (midnight !== null) return new Date(midnight + time);
  }
  const readings = bothOrders(cell);
  const order = orderShownBy(cell) ?? fileOrder;
  if (order === null && readings['day-first'] !== readings['month-first']) {
    return new Unreadable('could have the day or the month first. Write it year first, like 2026-03-31');
  }
  const midnight = readings[order ?? 'day-first'];
  return midnight === null ? NOT_A_DATE : new Date(midnight + time);
}
