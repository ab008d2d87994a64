import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toUsd } from '@/lib/core/money';
import { CARES } from '@/lib/core/words';
import { REQUEST_OVERHEAD, tokenBound } from '@/lib/ledger/call-size';
import { worstCase } from '@/lib/model/pricing';
import { assess, type PlannerCall, planningAllowanceUsd } from '@/lib/planner/assess';
import type { PlanRequest } from '@/lib/planner/types';
import { CATALOG, request } from './fixtures';

const VIEW = { taskType: 'bugfix', difficulty: 'hard', divisible: false };
const SURE = JSON.stringify({ ...VIEW, sure: true });
const UNSURE = JSON.stringify({ ...VIEW, difficulty: 'easy', sure: false });

async function assessWith(overrides: Partial<PlanRequest>, ...replies: (string | null)[]) {
  const calls: PlannerCall[] = [];
  const assessment = await assess(
    request(overrides),
    CATALOG,
    async (call) => replies[calls.push(call) - 1] ?? null,
  );
  return { assessment, calls, models: calls.map((call) => call.model.id) };
}

test('the cheapest model settles an easy case, even if it wraps its answer in prose', async () => {
  expect(await assessWith({}, `Here it is:\n\`\`\`json\n${SURE}\n\`\`\``)).toMatchObject({
    assessment: VIEW,
    models: ['small'],
  });
});

test('an unsure classifier hands over to a thinking model, except at light care', async () => {
  expect(await assessWith({}, UNSURE, SURE)).toMatchObject({ assessment: VIEW, models: ['small', 'medium'] });
  expect((await assessWith({ care: 'light' }, UNSURE, SURE)).models).toEqual(['small']);
});

test.each([{ care: 'xhigh' }, { care: 'max' }, { pins: { budgetUsd: 50 } }, { pins: { width: 8 } }] as const)(
  '%o goes straight to the strong model',
  async (overrides) => {
    expect((await assessWith(overrides, SURE)).models).toEqual(['large']);
  },
);

test.each([null, '', 'I would rather not.', '{"taskType":"poetry"}', '{"taskType":'])(
  'a reply of %j leaves what was known before it',
  async (reply) => {
    expect((await assessWith({}, reply)).assessment).toBeUndefined();
    expect((await assessWith({}, UNSURE, reply)).assessment?.difficulty).toBe('easy');
  },
);

test('with the type, pattern and model given, planning calls no model and costs nothing', async () => {
  const pins = { pattern: 'solo', model: 'small' } as const;
  expect((await assessWith({ pins }, SURE)).calls).toEqual([]);
  expect(planningAllowanceUsd(request({ pins }), CATALOG)).toBe(0);
});

test('the need reaches the model as typed', async () => {
  const need = 'Fix <b> & "{{notes}}"';
  expect((await assessWith({ need }, SURE)).calls[0]?.text).toContain(need);
});

test('every call, at its worst, fits an allowance that is a small share of the budget', async () => {
  const requests = fc.record({
    care: fc.constantFrom(...CARES),
    need: fc
      .tuple(fc.constantFrom('a', '\u0001', '語', '😀'), fc.nat(100_000))
      .map(([text, n]) => text.repeat(n)),
    pins: fc.record({ budgetUsd: fc.constantFrom(0.001, 0.1, 1, 5, 500) }),
  });
  const fitsAllowance = fc.asyncProperty(requests, async (overrides) => {
    const { calls } = await assessWith(overrides, UNSURE, UNSURE, UNSURE);
    const worst = calls.map(({ model, system, text, maxTokens }) => {
      const sent = { system, messages: [{ role: 'user', content: [{ type: 'text', text }] }] };
      return toUsd(worstCase(model, tokenBound(sent) + REQUEST_OVERHEAD, maxTokens));
    });
    const allowanceUsd = planningAllowanceUsd(request(overrides), CATALOG);
    expect(worst.reduce((sum, usd) => sum + usd, 0)).toBeLessThanOrEqual(allowanceUsd);
    expect(allowanceUsd).toBeLessThanOrEqual(Math.min(0.25, overrides.pins.budgetUsd / 20));
  });
  await fc.assert(fitsAllowance, { seed: 7 });
});
