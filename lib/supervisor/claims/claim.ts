import type { QueuedJob } from '@/lib/db/commit';
import type { Agent, Chore, Team } from '@/lib/supervisor/state/records';
import type { RunState } from '@/lib/supervisor/state/state';

/** A claim that is not renewed for this long is taken to be a dead process's. */
export const CLAIM_MS = 10_000;

export type Task = 'turn' | 'chore';
type Claimable = Agent | Chore;
type ClaimFields = Pick<Claimable, 'fence' | 'claimed' | 'dueAt'>;

export const renewed = (): Pick<ClaimFields, 'claimed' | 'dueAt'> => ({
  claimed: true,
  dueAt: new Date(Date.now() + CLAIM_MS),
});

export const released = ({ fence }: Claimable): ClaimFields => ({
  fence: fence + 1,
  claimed: false,
  dueAt: null,
});

/** The name of a job that only that machine takes. */
export const taskOn = (task: Task, machine: string | null): string => (machine ? `${task}@${machine}` : task);

type Home = Pick<Team, 'machine' | 'travels' | 'staysHome'>;

/** Turns and checks need only the team's store. Other chores may need the owner's repository. */
function machineFor({ machine, travels, staysHome }: Home, row: Claimable): string | null {
  const isPortable = !('errand' in row) || ['baseline', 'check', 'conclude'].includes(row.errand.do);
  return travels && !staysHome && isPortable ? null : machine;
}

export const jobFor = (home: Home, runId: string, task: Task, row: Claimable): QueuedJob => ({
  task: taskOn(task, machineFor(home, row)),
  key: row.id,
  payload: { runId, id: row.id },
  runAt: null,
});

/** Adds the job that will claim this row, in the same commit, and returns the row's new claim fields. */
export function queued(state: RunState, task: Task, row: Claimable, delayMs = 0): ClaimFields {
  const runAt = delayMs > 0 ? new Date(Date.now() + delayMs) : null;
  state.outbox.jobs.set(row.id, { ...jobFor(state.team, state.run.id, task, row), runAt });
  return { ...released(row), dueAt: new Date(Date.now() + delayMs + CLAIM_MS) };
}

/** Tells whichever process holds the claim to let go of its model call and commands. */
export function halt(state: RunState, { id, fence, claimed }: Claimable): void {
  if (claimed) state.outbox.events.push({ type: 'halt', id, fence });
}
