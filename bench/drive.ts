import type { Engine } from '@/lib/server/engine';

const LULL_MS = 3;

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

/** Waits until no run has anything left to do. It looks only in a lull, so as to add no load. */
export function awaitRest(engine: Engine): Promise<void> {
  return new Promise((resolve) => {
    const lull = setTimeout(async () => {
      if (await engine.hasWork()) return;
      unsubscribe();
      resolve();
    }, LULL_MS);
    const unsubscribe = engine.subscribe((event) => event.type === 'changed' && lull.refresh());
  });
}
