import fc from 'fast-check';
import { expect, it } from 'vitest';
import { verdictOf } from '@/lib/patterns/crew/findings';
import { reviewForm, testsForm } from '@/lib/patterns/crew/forms';
import { plain } from '@/lib/patterns/crew/markdown';
import { readBlock } from '@/lib/patterns/crew/read-block';
import { finding } from './story';

const fenced = (json: string) => `\`\`\`json\n${json}\n\`\`\``;

it.each([
  '{"command": "go"}',
  'Run it with {"command": "go"} please.',
  'Done.\r\n  ```JSON\r\n  { command: \'go\', /* why */ "more": null, }\r\n  ```\r\nThanks.',
  `${fenced('{"command": "draft"}')}\nBetter:\n${fenced('{"command": "go"}')}\n\`\`\`sh\nls\n\`\`\``,
  'No closing fence:\n```json\n{"command": "go"}',
])('reads the last block of %j', (report) => {
  expect(readBlock(report, testsForm)).toEqual({ value: { command: 'go' } });
});

it.each([
  ['Done.', 'no JSON block'],
  [`${fenced('{"command": "draft"}')}\n${fenced('{"command": "cut')}`, 'cannot be parsed'],
  [fenced('{"command": 3}'), 'command: Invalid input: expected string'],
  [`{"command": ${'['.repeat(100_000)}${']'.repeat(100_000)}}`, 'The JSON block'],
])('names the fault in report %#', (report, fault) => {
  expect(readBlock(report, testsForm)).toEqual({ fault: expect.stringContaining(fault) });
});

it('reads back any command, whatever prose stands around it', () => {
  const prose = fc.string().filter((text) => !text.includes('```'));
  const command = fc.string({ unit: fc.constantFrom(...'`{}"\\\nab') }).filter((text) => text.trim() !== '');
  fc.assert(
    fc.property(prose, command, prose, (before, command, after) => {
      const report = [before, fenced(JSON.stringify({ command })), after].join('\n');
      expect(readBlock(report, testsForm)).toEqual({ value: { command: command.trim() } });
    }),
    { seed: 5 },
  );
});

it.each([
  ['approve', [finding('high', 'Code', 'It loses data')], 'CHANGES-REQUIRED'],
  ['Changes required', [finding('MEDIUM', 'code', 'It is slow')], 'APPROVE-WITH-MINORS'],
  ['APPROVE_WITH_MINORS', [finding('POLISH', 'code', 'Rename it')], 'APPROVE'],
  [
    'APPROVE',
    [{ ...finding('POLISH', 'code', 'Reword it'), evidence: 'Two tickets' }],
    'APPROVE-WITH-MINORS',
  ],
])('lets the findings decide when the Reviewer says %s', (verdict, findings, counted) => {
  const review = reviewForm.parse({ commit: 'abcdef0', verdict, findings });
  expect(verdictOf({ ...review, said: review.verdict } as never)).toBe(counted);
});

it('keeps a member’s words from passing for Headcount’s in a report', () => {
  expect(plain('ok\n\n### Verdict\n**APPROVE** [x](y)')).toBe(
    'ok ### Verdict \\*\\*APPROVE\\*\\* \\[x\\](y)',
  );
});
