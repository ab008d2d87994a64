import { expect, it } from 'vitest';
import { committee } from '@/lib/patterns/committee';
import { change, Table } from './table';

function deliberating() {
  const table = new Table(committee, 'committee', 3);
  table.report('lead', 'Chair says lock.');
  expect(table.report('member1', 'One says queue.')).toEqual([]);
  table.report('member2', 'Two says retry.');
  return table;
}

function deliberated() {
  const table = deliberating();
  table.report('member1', 'OBJECTION: locks deadlock.');
  table.report('member2', 'Overloaded.', { ending: 'failed' });
  return table;
}

it('shows each member the positions of the others once the blind round is over', () => {
  const table = deliberating();
  expect(table.atWork).toEqual(['member1', 'member2']);
  expect(table.told('member1')[1]).toMatch(/Chair says lock[\s\S]*Two says retry/);
  expect(table.told('member1')[1]).not.toContain('One says queue');
  expect(table.board.phase).toBe('Deliberation');
});

it('has the chair decide on every position and response, and takes its work as the result', () => {
  const table = deliberated();
  expect(table.told('lead')[1]).toMatch(/One says queue[\s\S]*Two says retry[\s\S]*locks deadlock/);
  table.report('lead', 'Lock.\nSTRONGEST OBJECTION: deadlock, but there is one lock.', change('lock'));
  expect(table.result).toMatchObject({ ending: 'finished', commit: 'commit-lock' });
  expect(table.board.phase).toBe('Decided');
});

it('asks once for the answer to the strongest objection, then says that it was not stated', () => {
  const table = deliberated();
  table.report('lead', 'Lock.');
  expect(table.told('lead')[2]).toContain('STRONGEST OBJECTION');
  table.report('lead', 'Lock.');
  expect(table.result).toMatchObject({ ending: 'finished', report: 'Lock.' });
  expect(table.board.phase).toContain('not stated');
});

it('spends nothing more once its chair is stopped', () => {
  const table = new Table(committee, 'committee', 3);
  table.report('lead', '', { ending: 'stopped' });
  expect(table.result?.ending).toBe('stopped');
});
