import { expect, it } from 'vitest';
import { rotation } from '@/lib/patterns/rotation';
import { BASE, change, Table } from './table';

/** Everyone changes files at every turn. */
function play(failing: string[] = []) {
  const table = new Table(rotation, 'rotation', 3);
  const turns: { name: string; part: string; at: string; text: string }[] = [];
  while (!table.result) {
    expect(table.atWork).toHaveLength(1);
    const name = table.atWork[0]!;
    const text = table.told(name).at(-1)!;
    const at = table.members.get([...table.working][0]!)!;
    const number = turns.push({ name, text, at, part: /You are the (\w+)/.exec(text)![1]! });
    const ending = failing.includes(name) ? 'failed' : 'finished';
    table.report(name, `Turn ${number}.`, { ...change(`${number}`), ending });
  }
  return { table, turns };
}

it('gives each member each part once, and the head the last word', () => {
  const { table, turns } = play();
  expect(turns.map(({ name, part }) => `${name} ${part}`)).toEqual([
    ...['lead proposer', 'partner1 critic', 'partner2 reframer'],
    ...['partner1 proposer', 'partner2 critic', 'lead reframer'],
    ...['partner2 proposer', 'lead critic', 'partner1 reframer'],
    'lead proposer',
  ]);
  expect(table.result).toMatchObject({ ending: 'finished', report: 'Turn 10.', commit: 'commit-10' });
});

it('passes on the files of proposers only', () => {
  const drafts = ['commit-1', 'commit-4', 'commit-7'].flatMap((commit) => [commit, commit, commit]);
  expect(play().turns.map(({ at }) => at)).toEqual([BASE, ...drafts]);
});

it('tells a member each turn of the others once', () => {
  const heard = play()
    .table.told('lead')
    .join()
    .match(/(?<=Turn )\d+/g);
  expect(heard).toEqual(['2', '3', '4', '5', '7', '9']);
});

it('skips a partner who failed, and closes at once when both have', () => {
  expect(play(['partner1']).turns.filter(({ name }) => name === 'partner1')).toHaveLength(1);
  expect(play(['partner1', 'partner2']).turns).toHaveLength(4);
});

it('fails with its head', () => {
  expect(play(['lead']).table.result).toMatchObject({ ending: 'failed', commit: BASE });
});
