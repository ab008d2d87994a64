import { oneLine } from '@/lib/core/text';
import type { Failure, Model } from '@/lib/model/types';
import { nextModelOf } from '@/lib/supervisor/assignments/protocol';
import { holdForRepair } from '@/lib/supervisor/money/holds';
import type { Agent } from '@/lib/supervisor/state/records';
import type { RunState } from '@/lib/supervisor/state/state';
import { wake } from '@/lib/supervisor/team/status';

const BACKOFF = { firstMs: 250, longestMs: 60_000 };
const JITTER_MS = 2000;
const LONGEST_RETRY_AFTER_MS = 15 * 60_000;
/** How many times in a row a call may fail when failing costs money, or when no call has ever worked. */
const PATIENCE = 6;
/** The same, before a ladder drops work that has begun and tries its next model. That is about a minute. */
const PATIENCE_WITH_WORK = 9;

export const noKeyFor = ({ id }: Model): Failure => ({
  type: 'failure',
  cause: 'key-rejected',
  message: `There is no API key for ${id}. Set ANTHROPIC_API_KEY, or add a key under Settings.`,
  mayBeBilled: false,
});

const hasWorked = ({ ledger: { root }, run }: RunState): boolean =>
  root.spent - root.assumed > run.planningCost;

const failTurn = (state: RunState, agent: Agent, report: string): void =>
  state.agents.edit(agent, { next: { do: 'end', ending: 'failed', report } });

/** With no other model to try, an outage is waited out for as long as it lasts, since waiting is free. */
function retry(state: RunState, agent: Agent, { message, mayBeBilled, retryAfterMs }: Failure): void {
  const failures = agent.failures + 1;
  const isRateLimit = retryAfterMs !== undefined;
  const hasBegun = agent.messageCount - agent.contextStart > 1;
  const isDown = !isRateLimit && failures >= (hasBegun && !mayBeBilled ? PATIENCE_WITH_WORK : PATIENCE);
  if (isDown && nextModelOf(state, state.assignmentOf(agent))) return failTurn(state, agent, message);
  if (failures >= PATIENCE && (mayBeBilled || !(isRateLimit || hasWorked(state))))
    return holdForRepair(state, agent, message);
  const backoffMs = Math.min(BACKOFF.longestMs, BACKOFF.firstMs * 2 ** agent.failures);
  const delayMs = Math.max(backoffMs, Math.min(retryAfterMs ?? 0, LONGEST_RETRY_AFTER_MS));
  state.agents.edit(agent, { failures });
  // A refusal is about the provider and not this agent, so all pause, and none goes ahead of it.
  const calmUntil = new Date(Date.now() + delayMs);
  if (!mayBeBilled && calmUntil > (state.run.calmUntil ?? new Date(0))) state.editRun({ calmUntil });
  waitOut(state, agent, delayMs, `Retrying: ${oneLine(message, 100)}`);
}

/** The jitter keeps a team that paused together from coming back at the same instant. */
export const waitOut = (state: RunState, agent: Agent, pauseMs: number, activity: string): void =>
  wake(state, agent, {
    delayMs: Math.ceil(pauseMs + Math.random() * Math.min(pauseMs / 2, JITTER_MS)),
    activity,
  });

export function handleFailure(state: RunState, agent: Agent, failure: Failure): void {
  const { cause, message } = failure;
  if (cause === 'transient' || cause === 'aborted') return retry(state, agent, failure);
  // Work in progress is worth holding for a new key. A run that never began is better told so at once.
  if (cause === 'out-of-credit' || (cause === 'key-rejected' && hasWorked(state)))
    return holdForRepair(state, agent, message);
  failTurn(state, agent, message);
}
