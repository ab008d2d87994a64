import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, onTestFinished } from 'vitest';
import type { Input } from '@/lib/owner/api';
import type { RunView } from '@/lib/owner/views';
import { allRows } from '@/lib/payoff/store';
import { type EngineOptions, openEngine } from '@/lib/server/engine';
import { type SimulatorOptions, startSimulator } from '@/simulator/simulator';
import { handleOf } from './cast';
import { createTestDatabase } from './postgres';
import { eventually } from './waiting';

export const DATABASES = ['embedded', 'postgres'] as const;
export const SONNET = 'claude-sonnet-5-6';
export const HAIKU = 'claude-haiku-5-5';

export { cast, handleOf } from './cast';
export { eventually };

export const openCard = (run: RunView, kind: string) => {
  const card = run.cards.find((each) => each.status === 'open' && each.kind === kind);
  if (!card)
    throw new Error(
      `No ${kind} card is open. The run is ${run.status}: ${JSON.stringify(run.traffic.slice(-3))}`,
    );
  return card;
};

export const agentIn = (run: RunView, handle: string) => run.agents.find((agent) => agent.handle === handle)!;

interface Options extends SimulatorOptions {
  /** Postgres unless given, because it opens faster. */
  database?: (typeof DATABASES)[number];
  engine?: Partial<EngineOptions>;
}

/** The real engine, sandbox and SDK against the simulator, for one test. Any request that the API would refuse fails it. */
export async function startEngine({ database = 'postgres', engine: more, ...simulated }: Options) {
  const home = mkdtempSync(path.join(tmpdir(), 'headcount-engine-'));
  const simulator = await startSimulator(simulated);
  const databaseUrl = database === 'postgres' ? await createTestDatabase() : undefined;
  const options = { home, databaseUrl, ...simulator.endpoint, ...more };
  let engine = await openEngine(options);
  onTestFinished(async () => {
    await engine.close();
    await simulator.close();
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
    expect(simulator.rejections).toEqual([]);
  });

  const show = (runId: string) => engine.owner.run({ runId });

  /** The run, once it has ended or can do nothing more without the owner. */
  const settled = (runId: string) =>
    eventually(async () => {
      const run = await show(runId);
      expect(run.status).not.toBe('running');
      return run;
    });

  /** Submits a need, pinned so that planning calls no model, and approves its plan. */
  async function start({ pins, ...input }: Partial<Input<'submit'>> = {}) {
    const pinned = { pattern: 'solo', model: SONNET, budgetUsd: 20, ...pins } as const;
    const run = await engine.owner.submit({ need: 'Do the job.', taskType: 'test', pins: pinned, ...input });
    return engine.owner.approve({ cardId: openCard(run, 'plan').id });
  }

  return {
    home,
    options,
    simulator,
    get engine() {
      return engine;
    },
    get owner() {
      return engine.owner;
    },
    show,
    settled,
    start,
    run: async (input?: Partial<Input<'submit'>>) => settled((await start(input)).id),
    /** Approves the open card of this kind, and waits for the run to settle again. */
    approve: async (run: RunView, kind: string, more: Partial<Input<'approve'>> = {}) =>
      settled((await engine.owner.approve({ cardId: openCard(run, kind).id, ...more })).id),
    deny: async (run: RunView, kind: string, reason?: string) =>
      settled((await engine.owner.deny({ cardId: openCard(run, kind).id, reason })).id),
    requestsOf: (handle: string) => simulator.requests.filter((seen) => handleOf(seen) === handle),
    rows: () => allRows(engine.db),
    async restart(whileDown?: () => Promise<unknown>) {
      await engine.close();
      await whileDown?.();
      engine = await openEngine(options);
    },
  };
}

export type TestEngine = Awaited<ReturnType<typeof startEngine>>;
