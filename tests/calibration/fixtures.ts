import { rmSync } from 'node:fs';
import { eq } from 'drizzle-orm';
import { expect, onTestFinished, vi } from 'vitest';
import { minedCommits } from '@/lib/db/schema/calibration';
import type { Input } from '@/lib/owner/api';
import { pauseMining } from '@/lib/owner/mining';
import { HAIKU, SONNET, type TestEngine } from '../support/engine';
import { makeHistory, REFEREE } from './history';

export function history(...names: string[]): string {
  const repo = makeHistory(...names);
  onTestFinished(() => rmSync(repo, { recursive: true, force: true }));
  return repo;
}

export const searched = (engine: TestEngine, repo: string) =>
  vi.waitFor(
    async () => {
      const view = await engine.owner.followSearch({ repo });
      expect(view.search?.pending).toBe(0);
      return view;
    },
    { timeout: 100_000, interval: 400 },
  );

export async function mine(engine: TestEngine, repo: string, more: object = {}) {
  await engine.owner.findTasks({ repo, referee: REFEREE, ...more });
  return searched(engine, repo);
}

/** Keeps every candidate unchecked, for tests of what comes after a search. */
export async function keepAll({ owner, engine: { db } }: TestEngine, repo: string) {
  await owner.findTasks({ repo, referee: REFEREE });
  await pauseMining(db);
  await db.update(minedCommits).set({ verdict: 'kept' }).where(eq(minedCommits.verdict, 'pending'));
}

export const BOTH = [{ model: HAIKU }, { model: SONNET }];

export async function calibrate(engine: TestEngine, repo: string, more: object = {}) {
  const { id: runId, cards } = await engine.owner.calibrate({ repo, shapes: BOTH, ...more });
  await engine.owner.approve({ cardId: cards[0]!.id });
  // A calibration is many runs' worth of work, so it gets longer than one.
  const isSettled = async () => (await engine.show(runId)).status !== 'running';
  await vi.waitUntil(isSettled, { timeout: 200_000, interval: 250 });
  return engine.show(runId);
}

export async function startTrial(engine: TestEngine, input: Partial<Input<'submit'>>) {
  const pins = { pattern: 'vote', model: HAIKU, width: 2 } as const;
  const planned = await engine.owner.submit({ need: 'Fix sum.', taskType: 'bugfix', pins, ...input });
  return { planned, run: await engine.approve(planned, 'plan', { answer: 'trial' }) };
}
