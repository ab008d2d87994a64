import { sql } from 'drizzle-orm';
import { describe, expect, test } from 'vitest';
import { say } from '@/simulator/moves';
import { DATABASES, eventually, openCard, SONNET, startEngine } from '../support/engine';
import { busywork } from './fixtures';

describe.each(DATABASES)('on %s', (database) => {
  test('a daily cap holds over several runs at once, and a new day lets them go on', async () => {
    let isDone = false;
    const headcount = await startEngine({
      database,
      usage: 'worst-case',
      script: () => (isDone ? say('Done.') : busywork()),
    });
    await headcount.owner.setCaps({ dailyUsd: 2, monthlyUsd: null });
    const started = await Promise.all(
      [1.5, 1.5, 20].map((budgetUsd) => headcount.start({ pins: { budgetUsd } })),
    );
    await eventually(async () => {
      expect((await headcount.owner.runs({})).map(({ status }) => status)).toEqual(['held', 'held', 'held']);
      expect(headcount.simulator.billUsd()).toBeGreaterThan(1.5);
    });
    expect(headcount.simulator.billUsd()).toBeLessThanOrEqual(2);
    const large = started[2]!.id;
    expect(openCard(await headcount.settled(large), 'budget').title).toContain('daily or monthly cap');

    isDone = true;
    await headcount.engine.db.execute(sql`update charges set at = at - interval '1 day'`);
    await eventually(async () => expect((await headcount.show(large)).status).toBe('done'));
  });
});

test('a cap set mid-run holds it, and its card lets that run alone go over by the amount', async () => {
  const headcount = await startEngine({ usage: 'worst-case', script: () => busywork({ delayMs: 100 }) });
  const { id } = await headcount.start();
  await eventually(() => expect(headcount.simulator.requests.length).toBeGreaterThan(0));
  await headcount.owner.setCaps({ dailyUsd: null, monthlyUsd: 3 });
  const held = await headcount.settled(id);
  expect([held.status, held.spentUsd <= 3]).toEqual(['held', true]);

  const again = await headcount.approve(held, 'budget', { amountUsd: 2 });
  expect(again.spentUsd).toBeGreaterThan(3);
  expect(again.spentUsd).toBeLessThanOrEqual(held.spentUsd + 2);
  expect(await headcount.run()).toMatchObject({ status: 'held', spentUsd: 0 });
});

test('spend is shown by day, project, model and role, and equals the bill', async () => {
  const headcount = await startEngine({ script: () => say('Done.') });
  await headcount.run();
  const spentUsd = headcount.simulator.billUsd();
  expect(await headcount.owner.spend({})).toEqual({
    todayUsd: spentUsd,
    monthUsd: spentUsd,
    dailyCapUsd: null,
    monthlyCapUsd: null,
  });
  expect(await headcount.owner.spendBreakdown({ days: 2 })).toMatchObject({
    day: [{ spentUsd: 0 }, { spentUsd }],
    project: [{ name: 'No project', spentUsd }],
    model: [{ name: SONNET, spentUsd }],
    role: [{ name: 'worker', spentUsd }],
  });
});
