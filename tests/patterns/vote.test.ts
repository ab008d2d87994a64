import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { vote } from '@/lib/patterns/vote';
import { BASE, change, Table } from './table';

const PROSE = 'There is much to say.\nIt depends.';

describe('on a question', () => {
  it('starts two of nine, and stops when their answers agree', () => {
    const table = new Table(vote, 'vote', 9);
    expect(table.atWork).toEqual(['voter1', 'voter2']);
    table.report('voter1', 'Ten hundreds.\nANSWER: 1,000');
    table.report('voter2', '**1000**');
    expect(table.result).toMatchObject({ ending: 'finished', commit: BASE });
    expect(table.result?.report).toMatch(/^Ten hundreds[\s\S]*won with 2 of 2 ballots/);
    expect(table.board.tally).toEqual([{ option: '1,000', votes: 2 }]);
  });

  it('hires exactly the voters that a count of one at a time would, in any order of reports', () => {
    const answers = fc.array(fc.constantFrom('A', 'B', 'C'), { minLength: 2, maxLength: 9 });
    const property = fc.property(answers, fc.infiniteStream(fc.nat()), (ballots, order) => {
      const ranked = (cast: string[]) =>
        ['A', 'B', 'C']
          .map((name) => ({ name, votes: cast.filter((ballot) => ballot === name).length }))
          .sort((a, b) => b.votes - a.votes);
      const lead = (cast: string[]) => ranked(cast)[0]!.votes - ranked(cast)[1]!.votes;
      const needed =
        ballots.findIndex((_, index) => lead(ballots.slice(0, index + 1)) === 2) + 1 || ballots.length;

      const table = new Table(vote, 'vote', ballots.length);
      while (!table.result) {
        const name = table.atWork[order.next().value % table.atWork.length]!;
        table.report(name, `VOTE: ${ballots[Number(name.slice(5)) - 1]}`);
      }
      const cast = ballots.slice(0, needed);
      expect(table.members.size - 1).toBe(needed);
      expect(table.all('direct').length).toBe(lead(cast) === 0 ? needed : 0);
      expect(table.result.report).toContain(lead(cast) === 0 ? 'tied' : `${ranked(cast)[0]!.name} won`);
    });
    fc.assert(property, { seed: 4, numRuns: 300 });
  });

  it('holds one debate on a tie, in which a voter can change its ballot', () => {
    const table = new Table(vote, 'vote', 2);
    table.report('voter1', 'It is odd.\nANSWER: 7');
    table.report('voter2', 'It is even.\nANSWER: 8');
    expect(table.told('voter1')[1]).toContain('It is even.');
    table.report('voter1', 'ANSWER: 8', change('unasked'));
    table.report('voter2', 'Overloaded.', { ending: 'failed' });
    expect(table.result).toMatchObject({ commit: BASE, report: expect.stringMatching(/^It is even/) });
    expect(table.board.tally).toEqual([{ option: '8', votes: 2 }]);
  });

  it('gives a tie that outlasts the debate to the cheaper, and says so', () => {
    const table = new Table(vote, 'vote', 2);
    for (const _round of [1, 2]) {
      table.report('voter1', 'ANSWER: 7', { spent: 9 });
      table.report('voter2', 'ANSWER: 8', { spent: 3 });
    }
    expect(table.result?.report).toMatch(/^ANSWER: 8[\s\S]*tied/);
  });

  it.each([
    ['Hold a debate.', 2],
    ['No debate, please.', 0],
    ['Vote without a debate.', 0],
    ['Debate only on a tie.', 0],
  ])('with the notes %j, sends %i voters who agree to a debate', (notes, speakers) => {
    const table = new Table(vote, 'vote', 3, { notes });
    for (const name of table.atWork) table.report(name, 'ANSWER: 7');
    expect(table.atWork).toHaveLength(speakers);
  });

  it('asks once for a missing ballot, then seats another voter and counts nothing for it', () => {
    const table = new Table(vote, 'vote', 3);
    table.report('voter1', PROSE);
    table.report('voter1', PROSE);
    expect(table.atWork).toEqual(['voter2', 'voter3']);
    expect(table.board).toMatchObject({ tally: [], entries: [{ label: 'Ballot: not stated' }, {}, {}] });
  });

  it('claims no vote when nobody states a ballot', () => {
    const table = new Table(vote, 'vote', 2);
    while (!table.result) table.report(table.atWork[0]!, PROSE);
    expect(table.result.report).toContain('No ballot was stated');
    expect(table.board.tally).toEqual([]);
  });

  it('fails when no voter finishes', () => {
    const table = new Table(vote, 'vote', 3);
    while (!table.result) table.report(table.atWork[0]!, 'ANSWER: 7', { ending: 'failed' });
    expect(table.result).toMatchObject({ ending: 'failed', commit: BASE });
  });
});

describe('on changes to files', () => {
  function withOptions(width: number) {
    const table = new Table(vote, 'vote', width);
    for (let seat = 1; seat <= width; seat++) {
      table.report(`voter${seat}`, `ANSWER: done, by lead.voter${seat}`, change(`way${seat}`));
    }
    return table;
  }

  it('counts the same change, made twice, as one option with two votes', () => {
    const table = new Table(vote, 'vote', 5);
    table.report('voter1', 'Fixed.', { commit: 'first', patch: '+ same' });
    table.report('voter2', 'Mended.', { commit: 'second', patch: '+ same' });
    expect(table.result?.commit).toBe('first');
  });

  it('puts changes that differ, unsigned, to jurors who wrote none of them', () => {
    const table = withOptions(3);
    expect(table.all('hire').slice(4)).toMatchObject([{ kit: 'none' }, { kit: 'none' }]);
    expect(table.told('juror1')[0]).toMatch(/"A">[\s\S]*way1[\s\S]*"B">[\s\S]*way2[\s\S]*"C">[\s\S]*way3/);
    expect(table.told('juror1')[0]).not.toContain('voter');
    table.report('juror1', 'VOTE: C');
    table.report('juror2', 'Mine is a secret.\nVOTE: B');
    expect(table.told('juror3')).toEqual(table.told('juror1'));
    table.report('juror3', '**B**');
    expect(table.result?.commit).toBe('commit-way2');
    expect(table.board.entries[1]).toMatchObject({ label: 'Option B', mark: 'chosen' });
  });

  it('has a tied jury debate once', () => {
    const table = withOptions(2);
    table.report('juror1', 'Shorter.\nVOTE: A');
    table.report('juror2', 'Safer.\nVOTE: B');
    expect(table.told('juror1')[1]).toMatch(/Safer[\s\S]*VOTE:/);
    for (const name of table.atWork) table.report(name, 'VOTE: B');
    expect(table.result?.commit).toBe('commit-way2');
  });
});
