import assert from 'node:assert/strict';
import type { RunView, TrafficLine } from '@/lib/owner/views';
import { type Move, say, use } from '@/simulator/moves';
import type { Seen } from '@/simulator/simulator';
import { handleOf, timesIn } from '../support/cast';

// A lead hires four workers. Three ask a question and count in a file. The model refuses the fourth on the way.

const COUNTERS = ['ann', 'bo', 'cy'];
const REFUSED = 'di';
const WORKERS = [...COUNTERS, REFUSED];
export const STEPS = 6;

export interface Story {
  /** The length of each command's sleep, by which a process that is left over can be found. */
  marker: string;
  refusalStep: number;
}

/** What the owner was shown, and the answers that Headcount said it had taken, by asker. */
export interface Acknowledged {
  lines: Map<number, TrafficLine>;
  answers: Map<string, string>;
}

export function moveIn({ marker, refusalStep }: Story, seen: Seen): Move {
  const { step } = seen;
  if (handleOf(seen) === 'lead') {
    const tools = WORKERS.map((handle) => ({ name: 'hire', input: { handle, need: 'Count.' } }));
    return step === 0 ? { tools } : say('Heard.');
  }
  const isRefused = handleOf(seen) === REFUSED;
  if (isRefused && step === refusalStep) return { text: 'No.', stopReason: 'refusal' };
  if (!isRefused && step === 0)
    return use('ask', { question: 'How far?', options: [], recommendation: 'Far' });
  if (step <= STEPS) return use('bash', { command: `echo step-${step} >> tally; sleep ${marker}` });
  return step === STEPS + 1
    ? use('bash', { command: 'echo "twice: [$(sort tally | uniq -d)]"' })
    : say('Counted.');
}

/** Throws if anything of an ended run was lost or doubled. */
export function checkEnding(story: Story, run: RunView, seen: Seen[], acknowledged: Acknowledged): void {
  assert.equal(run.status, 'done');
  assert.deepEqual(
    run.traffic.map(({ seq }) => seq),
    run.traffic.map((_, n) => n + 1),
  );
  for (const [seq, line] of acknowledged.lines) assert.deepEqual(run.traffic[seq - 1], line);
  assert.equal(run.cards.filter(({ kind }) => kind === 'question').length, COUNTERS.length);

  const lastRequestOf = (handle: string) => seen.findLast((request) => handleOf(request) === handle);
  const lastOf = (handle: string) => lastRequestOf(handle)?.allText ?? '';
  for (const handle of WORKERS) {
    const ending = handle === REFUSED ? 'failed' : 'finished';
    const endings = run.traffic.filter(({ from, kind }) => from === handle && /finished|failed/.test(kind));
    assert.deepEqual(
      endings.map(({ kind }) => kind),
      [ending],
    );
    assert.equal(timesIn(lastOf('lead'), `@${handle} ${ending}`), 1, handle);
  }
  for (const handle of COUNTERS) {
    assert.equal(timesIn(lastOf(handle), 'The owner answers: '), 1, handle);
    assert(lastOf(handle).includes(acknowledged.answers.get(handle) ?? ''));
    assert.doesNotMatch(lastOf(handle), /twice: \[step/);
  }
  assert.equal(lastRequestOf(REFUSED)?.step, story.refusalStep);
}
