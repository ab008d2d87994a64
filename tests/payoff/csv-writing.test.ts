import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatPayoffCsv, parsePayoffCsv } from '@/lib/payoff/csv';
import { anyRow, awkwardText } from './arbitraries';
import { HEADER, row } from './fixtures';

const seeded = { seed: 4, numRuns: 1000 };

test('an export starts with the required columns, and leaves an unknown cost blank', () => {
  const [header, line] = formatPayoffCsv([row({ costUsd: null })]).split('\n');
  expect(header).toMatch(new RegExp(`^${HEADER},`));
  expect(line).toBe('bugfix,t0,solo,small,1,1,,,,,,,,,,,');
});

test('an export reads back as the same rows', () => {
  fc.assert(
    fc.property(fc.array(anyRow, { maxLength: 4 }), (rows) => {
      expect(parsePayoffCsv(Buffer.from(formatPayoffCsv(rows)))).toEqual({ rows, problems: [] });
    }),
    seeded,
  );
});

test('a formula is exported as text', () => {
  expect(formatPayoffCsv([row({ taskId: '=1+1', model: '@home' })])).toContain("bugfix,'=1+1,solo,'@home,");
});

test('no cell can become a formula, whichever separator a spreadsheet splits on', () => {
  fc.assert(
    fc.property(awkwardText, (text) => {
      const csv = formatPayoffCsv([
        row({ taskType: text, taskId: text, pattern: text, model: text, runId: text }),
      ]);
      const cells = [...parse(csv).flat(), ...csv.split(/[;\t\r\n]/).map((cell) => cell.replace(/^"+/, ''))];
      expect(cells.filter((cell) => /^\s*[-=+@＝]/.test(cell))).toEqual([]);
    }),
    seeded,
  );
});
