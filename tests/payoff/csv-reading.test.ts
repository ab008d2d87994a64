import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { isProblem } from '@/lib/core/problem';
import { parsePayoffCsv } from '@/lib/payoff/csv';
import { MAX_FILE_BYTES, MAX_FILE_ROWS } from '@/lib/payoff/limits';
import { file, HEADER, row } from './fixtures';

const GOOD = 'bugfix,t0,solo,small,1,1,1';
const read = (...lines: string[]) => parsePayoffCsv(file(...lines));

describe('a file reads like a clean one', () => {
  const clean = `${HEADER}\nbugfix,café,solo,small,1,1,0.25\nbugfix,t1,ceo,large,,0,\n`;
  const rows = [
    row({ taskId: 'café', costUsd: 0.25, anchor: 'import' }),
    row({
      taskId: 't1',
      pattern: 'ceo',
      model: 'large',
      width: null,
      success: false,
      costUsd: null,
      anchor: 'import',
    }),
  ];

  test.each([
    ['as it is', clean],
    ['with a byte order mark and CRLF', `\uFEFF${clean.replaceAll('\n', '\r\n')}`],
    ['with old Mac line ends', clean.replaceAll('\n', '\r')],
    ['as UTF-16 with tabs', Buffer.from(`\uFEFF${clean.replaceAll(',', '\t')}`, 'utf16le')],
    ['with semicolons and decimal commas', clean.replaceAll(',', ';').replace('.', ',')],
    ['under a title', `sep=,\n"Results, March"\n\n${clean}`],
    ['with empty rows and columns', clean.replaceAll('\n', ',,\n,,,\n\n')],
    ['above a million empty rows', clean + ',,,,,,\r\n'.repeat(1e6)],
    ['with spaces round cells', clean.replaceAll(',', ' , ')],
    ['with every cell quoted', clean.replace(/[^,\n]+/g, '"$&"')],
    [
      'with its own spelling of the header',
      clean.replace('task_id', 'Task ID').replace('cost_usd', 'Cost (USD)'),
    ],
    ['with a column of its own first', clean.replace(/^(?=.)/gm, 'note,')],
    ['joined to another', `${clean}${HEADER}\n`],
    [
      'in words',
      clean.replace('1,1,0.25', '1.0,TRUE,$0.25').replace('ceo,large,,0,', 'CEO decides,large,-,fail,N/A'),
    ],
  ])('%s', (_, content) => {
    expect(parsePayoffCsv(Buffer.from(content))).toEqual({ rows, problems: [] });
  });
});

test.each([
  ['2026-03-31', '2026-03-31T00:00:00.000Z'],
  ['2026-03-31T14:30:05.25+02:00', '2026-03-31T12:30:05.250Z'],
  ['3/31/2026 12:30 AM', '2026-03-31T00:30:00.000Z'],
  ['31.03.26 14:30', '2026-03-31T14:30:00.000Z'],
  ['"March 31, 2026"', '2026-03-31T00:00:00.000Z'],
  ['31-Mar-26', '2026-03-31T00:00:00.000Z'],
  ['46112.5', '2026-03-31T12:00:00.000Z'],
])('the date %s is %s', (cell, iso) => {
  expect(read(`${HEADER},at`, `${GOOD},${cell}`).rows[0]?.at).toEqual(new Date(iso));
});

test('what one cell leaves open is settled by the rest of the file, or else refused', () => {
  const [header, start] = [`${HEADER},at`.replaceAll(',', ';'), 'bugfix;t0;solo;small;1;1'];
  expect(read(header, `${start};1.234;01/02/2026`, `${start};0,5;13/02/2026`).rows[0]).toMatchObject({
    costUsd: 1234,
    at: new Date('2026-02-01'),
  });
  expect(read(header, `${start};1.234;`, `${start};1;01/02/2026`).problems).toEqual([
    { line: 2, message: expect.stringContaining('could be 1234 or 1.2340') },
    { line: 3, message: expect.stringContaining('day or the month first') },
  ]);
});

test.each([
  ['bugfix,,solo,small,1,1,1', 'task_id is blank'],
  ['bugfix,t,solo,small,1,perhaps,1', 'success "perhaps" is not an outcome'],
  ['bugfix,t,solo,small,1,,1', 'success is not an outcome'],
  ['bugfix,t,solo,small,2.5,1,1', 'width "2.5" is out of range'],
  ['bugfix,t,solo,small,1,1,-1', 'cost_usd "-1" is out of range'],
  ['bugfix,t,solo,small,1,1,1e999', 'cost_usd "1e999" is out of range'],
  ['bugfix,t,solo,small,1,1,€2', 'cost_usd "€2" is not a number'],
  ['bugfix,t,solo,small,1,1,1,2026-02-30', 'at "2026-02-30" is not a date'],
  ['bugfix,t,solo,small,1,1,1,,25', '"25" lies past the last column'],
  ['bugfix,"t,solo,small,1,1,1\nbugfix,"u",solo,small,1,1,1', 'A quote (") is left open'],
  [`bugfix,${'t'.repeat(2001)},solo,small,1,1,1`, 'is over 2000 characters'],
])('bad row %# is named, and the good ones kept', (line, message) => {
  const { rows, problems } = read(`${HEADER},at`, GOOD, line, GOOD);
  expect(problems).toEqual([{ line: 3, message: expect.stringContaining(message) }]);
  expect(rows).toHaveLength(2);
});

test('a bad row is named by the line that an editor shows, whatever lies above it', () => {
  const BAD = 'bugfix,t,solo,small,1,perhaps,1';
  const pieces = fc.array(
    fc.constantFrom(GOOD, BAD, '', ' ', ',,,', HEADER, 'bugfix,"two\n\nlines",solo,small,1,1,1'),
  );
  const titles = fc.array(fc.constantFrom('', 'A "title'));
  fc.assert(
    fc.property(titles, pieces, fc.constantFrom('\n', '\r\n', '\r'), (above, below, lineEnd) => {
      const lines = [...above, HEADER, ...below].join('\n').split('\n');
      const { problems } = read(lines.join(lineEnd));
      expect(problems.map(({ line }) => line)).toEqual(
        lines.flatMap((line, index) => (line === BAD ? [index + 1] : [])),
      );
    }),
    { seed: 4, numRuns: 500 },
  );
});

test.each([
  ['is empty', file(' '), 'The file is empty'],
  ['has no header', file(GOOD), 'no header row'],
  ['lacks a column', file('Results', HEADER.replace(',success', '')), 'line 2 lacks success'],
  ['doubles a column', file(`${HEADER},Model`), 'two model columns'],
  ['never closes a quote', file(HEADER, GOOD, '', `"${GOOD}`, GOOD), 'Line 4 opens a quote'],
  ['is in a code page', Buffer.from(`${HEADER}\n${GOOD}\ncafé`, 'latin1'), 'Line 3 is not UTF-8'],
  ['is too large', Buffer.alloc(MAX_FILE_BYTES + 1), 'over 25 MB'],
  ['is too long', file(HEADER, 'a,b,c,d,1,1,1\n'.repeat(MAX_FILE_ROWS + 1)), 'over 250,000 rows'],
])('a file that %s is refused whole', (_, bytes, message) => {
  expect(() => parsePayoffCsv(bytes)).toThrow(message);
});

test('any text is read or refused with a message, and never crashes the reader', () => {
  const piece = fc.oneof(
    fc.constantFrom(GOOD, ',', '"', '\n', '\r', '\0', ' '),
    fc.string({ unit: 'binary', maxLength: 3 }),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 30 }), (pieces) => {
      try {
        for (const { message } of read(`${HEADER},at,failed_rungs`, pieces.join('')).problems)
          expect(message).toMatch(/\.$/);
      } catch (error) {
        if (!isProblem(error)) throw error;
      }
    }),
    { seed: 4, numRuns: 1000 },
  );
});
