import { setTimeout as sleep } from 'node:timers/promises';
import type { Engine } from '@/lib/server/engine';

const POLL_MS = 25;

export async function startRun(
  { owner }: Pick<Engine, 'owner'>,
  need: string,
  pattern: 'solo' | 'manager',
): Promise<string> {
  const pins = { pattern, model: 'claude-sonnet-5-6', budgetUsd: 10_000 };
  const { id, cards } = await owner.submit({ need, taskType: 'bench', hires: 'auto', pins });
  await owner.approve({ cardId: cards[0]?.id ?? '' });
  return id;
}

/** Waits until no run has anything left to do. */
export async function awaitRest(engine: Engine): Promise<void> {
  while (await engine.hasWork()) await sleep(POLL_MS);
}
