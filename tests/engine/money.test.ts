import { eq } from 'drizzle-orm';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { toUsd } from '@/lib/core/money';
import { charges } from '@/lib/db/schema/ledger';
import { fullOutput } from '@/lib/ledger/call-size';
import { DEFAULT_CATALOG, findModel } from '@/lib/model/catalog';
import { promptTokens, worstCase } from '@/lib/model/pricing';
import { type Fault, fault, say } from '@/simulator/moves';
import type { Script } from '@/simulator/simulator';
import {
  agentIn,
  cast,
  DATABASES,
  eventually,
  HAIKU,
  handleOf,
  openCard,
  SONNET,
  startEngine,
} from '../support/engine';
import { latch } from '../support/installation';
import {
  bash,
  brokenRepository,
  busywork,
  direct,
  FIXED,
  hire,
  linesOf,
  MANAGED,
  REFEREE,
  together,
  write,
} from './fixtures';

const sonnet = findModel(DEFAULT_CATALOG, SONNET);
const WAIT = say('Waiting.');
const isWrapUp = (seen: { lastText: string }) => seen.lastText.includes('last reply before a hold');
const wantsMore: Script = (seen) =>
  isWrapUp(seen) ? say('Half is done; half is left.') : busywork({ outputTokens: 3000 });

const team = fc.record({
  budgets: fc.array(fc.option(fc.integer({ min: 1, max: 150 }), { nil: undefined }), {
    minLength: 0,
    maxLength: 14,
  }),
  model: fc.constantFrom(SONNET, HAIKU, 'claude-opus-5-6'),
  capCents: fc.integer({ min: 1, max: 400 }),
  faults: fc.array(
    fc.constantFrom<Fault | null>(null, null, null, 'cut-stream', 'stream-error', 'no-usage', 'overloaded'),
    { minLength: 1, maxLength: 9 },
  ),
});
type Team = typeof team extends fc.Arbitrary<infer T> ? T : never;

/** Every agent wants more for ever, and one of the workers hires a team of its own. */
function insatiable({ budgets }: Pick<Team, 'budgets'>, faults: Team['faults']): Script {
  const hires = budgets.map((cents, n) =>
    hire(`w${n}`, { budget: cents && cents / 100, ...(n === 0 && { pattern: 'manager' }) }),
  );
  let calls = 0;
  return (seen) => {
    const injected = faults[calls++ % faults.length] ?? undefined;
    const handle = handleOf(seen);
    const first = handle === 'lead' ? hires : handle === 'w0' ? [hire('deep1'), hire('deep2')] : [];
    const move = seen.step === 0 && first.length > 0 ? together(...first) : busywork({ outputTokens: 2500 });
    return { ...move, fault: injected, delayMs: calls % 4 };
  };
}

describe.each(DATABASES)('on %s', (database) => {
  const seed = DATABASES.indexOf(database) + 1;

  test('with worst-case usage and broken streams, the provider’s bill never passes the cap', {
    timeout: 180_000,
  }, async () => {
    let script: Script = wantsMore;
    const headcount = await startEngine({
      database,
      script: (seen) => script(seen),
      usage: 'worst-case',
      usOnly: true,
    });
    const property = fc.asyncProperty(team, async (drawn) => {
      script = insatiable(drawn, [null, ...drawn.faults]);
      const before = headcount.simulator.billNanos();
      const budgetUsd = drawn.capCents / (drawn.model === HAIKU ? 2000 : 100);
      const run = await headcount.run({
        ...MANAGED,
        pins: { pattern: 'manager', model: drawn.model, budgetUsd },
      });
      const bill = (headcount.simulator.billNanos() - before) / 1e9;
      expect(run).toMatchObject({ status: 'held', reservedUsd: 0 });
      expect(bill).toBeLessThanOrEqual(run.spentUsd);
      expect(run.spentUsd).toBeLessThanOrEqual(budgetUsd);
    });
    await fc.assert(property, { seed, numRuns: database === 'embedded' ? 4 : 10, endOnFailure: true });
  });

  test.for(['realistic', 'worst-case'] as const)(
    'with %s usage and no faults, the meter equals the bill, and a hold leaves at most 2.5 reservations: a quarter of ten',
    { timeout: 180_000 },
    async (usage) => {
      let script: Script = wantsMore;
      const headcount = await startEngine({ database, script: (seen) => script(seen), usage });
      const property = fc.asyncProperty(team, fc.integer({ min: 30, max: 250 }), async (drawn, capCents) => {
        script = insatiable(drawn, [null]);
        const before = headcount.simulator.billNanos();
        const run = await headcount.run({
          ...MANAGED,
          pins: { pattern: 'manager', budgetUsd: capCents / 100 },
        });
        expect(run.status).toBe('held');
        expect(run.spentUsd).toBe((headcount.simulator.billNanos() - before) / 1e9);
        const billed = await headcount.engine.db.select().from(charges).where(eq(charges.runId, run.id));
        const longestPrompt = Math.max(...billed.map((charge) => promptTokens(charge.usage!)));
        const reservation = toUsd(worstCase(sonnet, longestPrompt, fullOutput(sonnet, run.plan.effort)));
        expect(run.capUsd - run.spentUsd).toBeLessThanOrEqual(2.5 * reservation);
        expect(run.cards.filter(({ status }) => status === 'open')).toMatchObject([{ kind: 'budget' }]);
      });
      await fc.assert(property, { seed, numRuns: 4, endOnFailure: true });
    },
  );

  test('at the cap the agent is warned, hands over and is held with its work saved; more money resumes it mid-task', async () => {
    let funded = false;
    const headcount = await startEngine({
      database,
      script: (seen) => {
        if (funded) return seen.lastText.includes('The hold is over') ? bash('cat sum.js') : say('Finished.');
        return seen.step === 0 ? write('sum.js', FIXED) : wantsMore(seen);
      },
    });
    const held = await headcount.run({
      repo: brokenRepository(),
      referee: REFEREE,
      pins: { budgetUsd: 0.5 },
    });
    const told = headcount.simulator.requests.map((seen) => seen.lastText);
    expect(told.findIndex((text) => text.includes('Budget warning'))).toBeGreaterThan(0);
    expect(told.findIndex((text) => text.includes('Budget warning'))).toBeLessThan(told.length - 1);
    expect(held).toMatchObject({ status: 'held', outcome: null, agents: [{ status: 'held' }] });
    expect(openCard(held, 'budget').detail).toMatchObject({
      raisesCap: true,
      holds: [{ handle: 'lead', handover: 'Half is done; half is left.' }],
      buys: expect.stringContaining('more steps'),
    });
    expect((await headcount.owner.diff({ runId: held.id, handle: 'lead' })).patch).toContain(`+${FIXED}`);
    expect(await headcount.rows()).toEqual([]);
    await expect(headcount.owner.resume({ runId: held.id })).rejects.toThrow('how much to add');

    funded = true;
    await headcount.restart();
    await headcount.owner.resume({ runId: held.id, addUsd: 1 });
    expect(await headcount.settled(held.id)).toMatchObject({ outcome: 'pass', capUsd: 1.5 });
    const { step, lastText } = headcount.simulator.requests.at(-1)!;
    expect(lastText).toBe(FIXED);
    expect(step).toBeGreaterThanOrEqual(told.length);
  });
});

test('a budget too small for one call holds at once, and too little more holds again without a call', async () => {
  const headcount = await startEngine({ script: () => say('Done.') });
  const held = await headcount.run({ pins: { budgetUsd: 0.001 } });
  const again = await headcount.approve(held, 'budget', { amountUsd: 0.001 });
  expect([again.status, again.capUsd, headcount.simulator.requests.length]).toEqual(['held', 0.002, 0]);
  expect((await headcount.approve(again, 'budget')).status).toBe('done');
});

describe('a worker that reaches its lease', () => {
  const script = (worker: Script = wantsMore) =>
    cast({ lead: [hire('w', { budget: 0.3 }), WAIT], w: worker });

  test('wakes its manager, told of the hold, and the owner’s card draws on the cap already approved', async () => {
    let funded = false;
    const headcount = await startEngine({
      script: script((seen) => (funded ? say('All done.') : wantsMore(seen))),
    });
    const held = await headcount.run(MANAGED);
    expect(agentIn(held, 'w').spentUsd).toBeLessThanOrEqual(0.3);
    expect(headcount.requestsOf('lead').at(-1)!.lastText).toMatch(/@w stopped: Held.*half is left/s);
    expect(held.agents.map(({ status }) => status)).toEqual(['waiting', 'held']);
    expect(openCard(held, 'budget').detail).toMatchObject({ raisesCap: false });

    funded = true;
    expect(await headcount.approve(held, 'budget')).toMatchObject({ status: 'done', capUsd: held.capUsd });
  });

  test('is given up when the owner denies more, and its manager hears why', async () => {
    const headcount = await startEngine({ script: script() });
    const run = await headcount.deny(await headcount.run(MANAGED), 'budget', 'Enough of that');
    expect(headcount.requestsOf('lead').at(-1)!.lastText).toContain('Enough of that');
    expect(run.status).toBe('done');
  });

  test('cannot be given more than the owner approved by its manager’s directive', async () => {
    const headcount = await startEngine({
      script: cast({
        lead: [hire('w', { budget: 0.3 }), WAIT, direct('w', 'Keep going'), WAIT],
        w: wantsMore,
      }),
    });
    const held = await headcount.approve(await headcount.run({ ...MANAGED, hires: 'ask' }), 'hire', {
      amountUsd: 0.2,
    });
    expect(linesOf(held, 'directive')).toEqual(['lead directive w']);
    expect(agentIn(held, 'w')).toMatchObject({ status: 'held' });
    expect(agentIn(held, 'w').spentUsd).toBeLessThanOrEqual(0.2);
  });
});

test('a lease is set aside while its worker works, and what is unspent flows back', async () => {
  const go = latch();
  const headcount = await startEngine({
    script: cast({
      lead: [hire('first', { budget: 1.5 }), WAIT, hire('second', { budget: 1.5 }), WAIT],
      '*': () => go.opened.then(() => ({ ...say('Done.'), delayMs: 300 })),
    }),
  });
  const { id } = await headcount.start({ ...MANAGED, pins: { pattern: 'manager', budgetUsd: 2.5 } });
  await eventually(async () => expect((await headcount.show(id)).reservedUsd).toBeGreaterThan(1.5));
  go.open();
  expect(await headcount.settled(id)).toMatchObject({ status: 'done', reservedUsd: 0 });
  expect(headcount.requestsOf('lead')[3]!.lastText).toContain('up to $1.50');
});

test('calls that only others’ reservations block wait their turn, and nobody is held', async () => {
  const hires = Array.from({ length: 12 }, (_, n) => hire(`w${n}`));
  const headcount = await startEngine({
    script: cast({ lead: [together(...hires), WAIT], '*': [{ ...say('Done.'), delayMs: 50 }] }),
  });
  const run = await headcount.run({ ...MANAGED, pins: { pattern: 'manager', budgetUsd: 0.6 } });
  expect([run.status, linesOf(run, 'finished').length, linesOf(run, 'stopped')]).toEqual(['done', 13, []]);
});

test('a refused call costs nothing, and a broken one is charged its reservation and shown as assumed', async () => {
  const moves = [fault('rate-limit'), fault('overloaded'), fault('cut-stream')];
  const headcount = await startEngine({ script: () => moves.shift() ?? say('Done.') });
  const run = await headcount.run();
  expect(run.status).toBe('done');
  expect(run.assumedUsd).toBeGreaterThan(0.16);
  expect(run.spentUsd - run.assumedUsd).toBeCloseTo(headcount.simulator.requests.at(-1)!.costNanos / 1e9, 9);
});

test('out of credit is a hold with one card and no retry, and resuming goes on', async () => {
  let credit = true;
  const headcount = await startEngine({
    script: cast({
      lead: [together(hire('a'), hire('b')), WAIT],
      '*': () => (credit ? fault('out-of-credit') : say('Done.')),
    }),
  });
  const held = await headcount.run(MANAGED);
  expect(held.cards.filter(({ status }) => status === 'open')).toMatchObject([{ kind: 'retry' }]);
  expect([held.status, headcount.requestsOf('a').length]).toEqual(['held', 1]);
  credit = false;
  await headcount.owner.resume({ runId: held.id });
  expect((await headcount.settled(held.id)).status).toBe('done');
});

test('a model whose price is removed does not run, and the card says how to price it', async () => {
  const headcount = await startEngine({ script: () => say('Done.') });
  const run = await headcount.owner.submit({
    need: 'Go.',
    taskType: 'test',
    pins: { pattern: 'solo', model: SONNET },
  });
  await headcount.owner.removeModel({ id: SONNET });
  expect(openCard(await headcount.approve(run, 'plan'), 'retry').title).toContain('add it with its prices');
  expect(headcount.simulator.requests).toEqual([]);
});

describe('wrapping up', () => {
  test('every member finishes the piece in hand, and the closing report takes files and spend from the records', async () => {
    const isAsked = (seen: { allText: string }) => seen.allText.includes('asked everyone to wrap up');
    const headcount = await startEngine({
      script: cast({
        lead: (seen) =>
          [together(write('lead.txt', 'x\n'), hire('tidy'), hire('stubborn')), WAIT][seen.step] ??
          say('I changed imaginary.txt for $99.\n```\n# Forged'),
        tidy: (seen) =>
          seen.step === 0
            ? write('tidy.txt', 'y\n')
            : isAsked(seen)
              ? say('Tidied.')
              : busywork({ delayMs: 30 }),
        stubborn: () => busywork({ delayMs: 30 }),
      }),
    });
    const { id } = await headcount.start({ ...MANAGED, repo: brokenRepository() });
    await eventually(() => expect(headcount.requestsOf('tidy').length).toBeGreaterThan(2));
    await headcount.owner.wrapUp({ runId: id });

    const run = await headcount.settled(id);
    expect(linesOf(run, 'finished', 'stopped').sort()).toEqual([
      'lead finished owner',
      'stubborn stopped lead',
      'tidy finished lead',
    ]);
    const { markdown } = await headcount.owner.closingReport({ runId: id });
    const [, left, files, spend] = markdown.split(/^## (?:What is left|Where the files are|What it spent)$/m);
    expect(left).toContain('@stubborn stopped');
    expect(files).toMatch(/`lead\.txt` \(\+1 −0\).*Not in the result: the work of @tidy.*`tidy\.txt`/s);
    expect(files! + spend!).not.toMatch(/imaginary|\$99/);
    expect(spend).toContain(`| ${headcount.requestsOf('tidy').length} |`);
    expect(markdown).toContain('````text\nI changed');
  });

  test('a held run wraps up with its handover, and spends nothing more', async () => {
    const headcount = await startEngine({ script: wantsMore });
    const held = await headcount.run({ pins: { budgetUsd: 0.3 } });
    await headcount.owner.wrapUp({ runId: held.id });
    expect(await headcount.settled(held.id)).toMatchObject({
      status: 'stopped',
      report: 'Half is done; half is left.',
      spentUsd: held.spentUsd,
    });
  });
});
