import { createHash, randomBytes } from 'node:crypto';
import { formatUsd } from '@/lib/core/money';
import { oneLine } from '@/lib/core/text';
import type { Model } from '@/lib/model/types';
import type { RunView } from '@/lib/owner/views';
import type { Finding } from '@/lib/upkeep/doctor';
import { call, follow } from './client';

export const LIVE_CAP_USD = 0.05;

/** The key under test is Anthropic's, so a model with a server of its own is the last choice. */
const cheapestFirst = (a: Model, b: Model): number =>
  Number(Boolean(a.baseUrl)) - Number(Boolean(b.baseUrl)) || a.prices.output - b.prices.output;

function faultIn(run: RunView, expected: string): string | null {
  const card = run.cards.find(({ status }) => status === 'open');
  if (run.status !== 'done') return card?.title ?? run.report ?? `The run is ${run.status}.`;
  if (run.assumedUsd > 0)
    return 'A call did not report its cost, and was charged its worst case. Check any gateway in between.';
  if (run.report?.includes(expected)) return null;
  return `The model answered, but not with the command's output: "${oneLine(run.report ?? '', 200)}". Try again.`;
}

/** An ordinary small run, whose answer the model can learn only by running a command in the sandbox. */
export async function checkLive(): Promise<Finding> {
  const { prompt } = await import('@/lib/core/prompt');
  const word = randomBytes(6).toString('hex');
  const expected = createHash('sha1').update(`blob ${word.length}\0${word}`).digest('hex');
  const model = (await call('settings', {})).catalog.sort(cheapestFirst)[0]?.id;
  const { id, cards } = await call('submit', {
    need: prompt('upkeep/live-check', { word }),
    care: 'light',
    taskType: 'live-check',
    pins: { pattern: 'solo', model, budgetUsd: LIVE_CAP_USD },
  });
  const plan = cards.find(({ kind, status }) => kind === 'plan' && status === 'open');
  if (plan) await call('approve', { cardId: plan.id });

  const run = await follow(id);
  const fault = faultIn(run, expected);
  // Left held, it would go on by itself once the cause was mended.
  if (!run.endedAt) await call('stop', { runId: id });
  const cost = `Run ${id} spent ${formatUsd(run.spentUsd)} of at most ${formatUsd(LIVE_CAP_USD)}.`;
  return {
    check: 'live',
    status: fault ? 'fail' : 'ok',
    text: `${fault ?? `${model} ran a command and reported it.`} ${cost}`,
  };
}
