import { sql } from 'drizzle-orm';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { fromUsd } from '@/lib/core/money';
import { openRemote } from '@/lib/db/remote';
import { charges } from '@/lib/db/schema/ledger';
import { Grip } from '@/lib/supervisor/claims/grip';
import { say } from '@/simulator/moves';
import { DATABASES, eventually, startEngine } from '../support/engine';
import { latch } from '../support/installation';
import { bash } from './fixtures';

describe.each(DATABASES)('stopping the process, on %s', (database) => {
  test('a call in flight ends at its true cost, and its command runs once, after the restart', async () => {
    const reply = latch();
    const headcount = await startEngine({
      database,
      engine: { graceMs: 60_000 },
      script({ step, lastText }) {
        if (step > 0) return say(lastText.trim());
        return lastText.includes('Sleep.')
          ? bash('sleep 600')
          : reply.opened.then(() => bash('echo ran >> log; cat log'));
      },
    });
    const [calling, sleeping] = [await headcount.start(), await headcount.start({ need: 'Sleep.' })];
    const sleeperIs = (activity: string) =>
      eventually(async () =>
        expect((await headcount.show(sleeping.id)).agents[0]?.activity).toContain(activity),
      );
    await sleeperIs('sleep');
    await eventually(() => expect(headcount.simulator.requests).toHaveLength(2));

    const restarted = headcount.restart(async () => expect(headcount.simulator.requests).toHaveLength(2));
    // A command is not waited for, so this shows that the stop has begun.
    await sleeperIs('Recovering');
    reply.open();
    await restarted;

    const [called, slept] = [await headcount.settled(calling.id), await headcount.settled(sleeping.id)];
    expect([called.report, slept.report]).toEqual(['ran', expect.stringMatching(/interrupted/i)]);
    expect(fromUsd(called.spentUsd) + fromUsd(slept.spentUsd)).toBe(headcount.simulator.billNanos());
  });
});

test('a call that outlasts the grace is charged as assumed, and made again', async () => {
  const headcount = await startEngine({
    engine: { graceMs: 50 },
    script: () =>
      headcount.simulator.requests.length === 1 ? latch().opened.then(() => say('Late.')) : say('Done.'),
  });
  const { id } = await headcount.start();
  await eventually(() => expect(headcount.simulator.requests).toHaveLength(1));
  await headcount.restart();
  expect(await headcount.settled(id)).toMatchObject({ status: 'done', report: 'Done.' });
  const booked = await headcount.engine.db.select().from(charges).orderBy(charges.at);
  expect(booked.map(({ assumed }) => assumed)).toEqual([true, false]);
});

test.each([
  ['call', 'reservations'],
  ['command', 'charges'],
])('a %s whose start is being committed as the process stops is made once, later', async (_, table) => {
  const headcount = await startEngine({
    engine: { graceMs: 60_000 },
    script: ({ step, lastText }) => (step === 0 ? bash('echo ran >> log; cat log') : say(lastText.trim())),
  });
  const leave = vi.spyOn(Grip.prototype, 'leave');
  const { db, close } = await openRemote(headcount.options.databaseUrl!);
  onTestFinished(() => close().then(() => leave.mockRestore()));

  const { id, restarted } = await db.transaction(async (tx) => {
    await tx.execute(sql.raw(`lock table ${table} in share mode`));
    const { id } = await headcount.start();
    await eventually(async () =>
      expect(
        await db.$count(
          sql`pg_locks`,
          sql`not granted and relation = ${table}::regclass and database = (select oid from pg_database where datname = current_database())`,
        ),
      ).toBeGreaterThan(0),
    );
    const restarted = headcount.restart();
    await eventually(() => expect(leave).toHaveBeenCalled());
    return { id, restarted };
  });
  await restarted;

  const run = await headcount.settled(id);
  expect([run.report, fromUsd(run.spentUsd)]).toEqual(['ran', headcount.simulator.billNanos()]);
});
