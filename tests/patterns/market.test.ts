import { describe, expect, it } from 'vitest';
import { market } from '@/lib/patterns/market';
import { BASE, change, JUDGE, refereeOf, Table } from './table';

const open = (width: number, referee = refereeOf()) => new Table(market, 'market', width, { referee });
const enter = (table: Table, seat: number, spent = 1) =>
  table.report(`entrant${seat}`, `Entry by lead.entrant${seat}.`, { ...change(`way${seat}`), spent });

it('starts nobody without a referee or a judge', () => {
  const table = new Table(market, 'market', 3);
  expect(table.atWork).toEqual([]);
  expect(table.result).toMatchObject({
    ending: 'failed',
    report: expect.stringContaining('needs a referee'),
  });
});

describe('with a command', () => {
  it('shows the digest before any work, and the command unless it is a holdout', () => {
    expect(open(2).board.phase).toContain('d1e5e7d1e5e7');
    expect(open(2).told('entrant1')[0]).toContain('sh check.sh');
    expect(open(2, refereeOf('fail', true)).told('entrant1')[0]).not.toContain('check.sh');
  });

  it('lets an entrant repair its entry, but only the control once another has passed', () => {
    const table = open(3);
    for (const number of [1, 2, 3]) enter(table, number, 1);
    expect(table.check('entrant2', 'fail', { canRepair: true })).toMatchObject([{ type: 'repair' }]);
    table.report('entrant2', 'Mended.', change('mended'));
    table.check('entrant2', 'pass');
    expect(table.check('entrant3', 'fail', { canRepair: true })).toEqual([]);
    expect(table.check('entrant1', 'fail', { canRepair: true })).toMatchObject([{ type: 'repair' }]);
  });

  it('prefers a dear pass to a cheap entry that changed the checks, which makes no row', () => {
    const table = open(2);
    enter(table, 1, 1);
    enter(table, 2, 9);
    expect(table.check('entrant1', 'pass', { restored: ['check.sh'], loosened: ['check.sh'] })).toEqual([]);
    table.check('entrant2', 'pass');
    expect(table.result!.report).toContain('@lead.entrant2 won');
  });

  it('prefers a dear entry that passes to a cheap one that only says so', () => {
    const table = open(2);
    enter(table, 1, 1);
    enter(table, 2, 9);
    table.check('entrant1', 'fail');
    table.check('entrant2', 'pass');
    expect(table.result).toMatchObject({
      commit: 'commit-way2',
      check: { result: 'pass', commit: 'commit-way2' },
    });
    expect(table.board.entries.map(({ mark }) => mark)).toEqual(['out', 'chosen']);
  });

  it('gives a tie to the cheaper, even when its check ends last', () => {
    const table = open(2);
    enter(table, 1, 9);
    enter(table, 2, 1);
    table.check('entrant1', 'pass');
    table.check('entrant2', 'pass');
    expect(table.result?.commit).toBe('commit-way2');
  });

  it('stops the rest once one passes, but runs the first entrant to its end for a solo row', () => {
    const table = open(3);
    enter(table, 3);
    expect(table.check('entrant3', 'pass')).toMatchObject([{ type: 'stop', handle: 'lead.entrant2' }]);
    table.report('entrant2', '', { ending: 'stopped' });
    expect(table.result).toBeUndefined();
    enter(table, 1, 7);
    table.check('entrant1', 'fail');
    expect(table.all('record')).toMatchObject([
      { shape: { pattern: 'solo', width: 1 }, success: false, cost: 7 },
    ]);
    expect(table.result?.commit).toBe('commit-way3');
  });

  it('makes no solo row of a first entrant that the owner stopped', () => {
    const table = open(2);
    table.report('entrant1', '', { ending: 'stopped' });
    enter(table, 2);
    table.check('entrant2', 'pass');
    expect(table.all('record')).toEqual([]);
  });

  it('neither rewards doing nothing nor makes a row when the referee passed before the work', () => {
    const table = open(2, refereeOf('pass'));
    table.report('entrant1', 'Nothing to do.', { spent: 1 });
    expect(table.check('entrant1', 'pass')).toEqual([]);
    enter(table, 2, 9);
    table.check('entrant2', 'pass');
    expect(table.result?.commit).toBe('commit-way2');
  });

  it('names no winner when every entry fails', () => {
    const table = open(2);
    for (const seat of [1, 2]) enter(table, seat);
    for (const name of ['entrant1', 'entrant2']) table.check(name, 'fail');
    expect(table.result?.check?.result).toBe('fail');
    expect(table.board.entries.map(({ mark }) => mark)).toEqual(['out', 'out']);
  });
});

describe('with a judge', () => {
  function judging() {
    const table = new Table(market, 'market', 3, { judge: JUDGE });
    table.report('entrant1', 'Overloaded.', { ending: 'failed' });
    enter(table, 3, 2);
    enter(table, 2, 5);
    return table;
  }

  it('shows a judge without tools the criteria and the unsigned entries', () => {
    const table = judging();
    expect(table.all('hire').at(-1)).toMatchObject({ handle: 'lead.judge', kit: 'none' });
    expect(table.told('judge')[0]).toContain(JUDGE.criteria);
    expect(table.told('judge')[0]).not.toMatch(/entrant\d|Overloaded/);
    expect(table.board.phase).toContain('Judge 1ad9e1ad9e1a');
  });

  it.each([
    ['WINNER: A', 'finished', 'commit-way2'],
    ['WINNER: A and B', 'finished', 'commit-way3'],
    ['WINNER: none', 'failed', BASE],
  ])('on %j has %s with %s, and makes no solo row', (verdict, ending, commit) => {
    const table = judging();
    expect(table.report('judge', verdict)).toMatchObject([{ type: 'finish', ending, commit }]);
  });

  it('asks once for a verdict, then names no winner', () => {
    const table = judging();
    table.report('judge', 'All have merit.');
    table.report('judge', 'All have merit.');
    expect(table.result).toMatchObject({ ending: 'failed', commit: BASE });
    expect(table.board.phase).toContain('not stated');
  });
});
