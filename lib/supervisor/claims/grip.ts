import type { Rows } from '@/lib/db/rows';
import type { Changes } from '@/lib/supervisor/state/changes';
import type { Agent, Chore } from '@/lib/supervisor/state/records';
import type { RunState } from '@/lib/supervisor/state/state';
import type { Task } from './claim';

export const rowsOf = (state: RunState, task: Task): Rows<Agent | Chore> =>
  task === 'turn' ? state.agents : state.chores;

/** The work was stopped, or passed to another process. Whoever catches this has nothing left to do. */
export class ClaimLost extends Error {}

/** This process's claim on one turn or chore. Its changes go through only while the fence has not moved. */
export class Grip {
  private readonly controller = new AbortController();
  readonly signal = this.controller.signal;
  /** The process is stopping, so no further step may begin here. */
  isLeaving = false;
  private isPaying = false;

  constructor(
    readonly changes: Changes,
    readonly task: Task,
    readonly runId: string,
    readonly id: string,
    readonly fence: number,
  ) {}

  async change<T>(change: (state: RunState) => T): Promise<T> {
    const outcome = await this.changes.change(this.runId, (state) =>
      rowsOf(state, this.task).lookUp(this.id)?.fence === this.fence ? { value: change(state) } : null,
    );
    if (outcome) return outcome.value;
    this.letGo();
    throw new ClaimLost();
  }

  /** Marks a model call as in flight. Cut off, it would be charged its worst case and made again. */
  payingFor<T>(call: Promise<T>): Promise<T> {
    this.isPaying = true;
    return call.finally(() => {
      this.isPaying = false;
    });
  }

  leave(graceMs: number): void {
    this.isLeaving = true;
    if (this.isPaying) setTimeout(() => this.letGo(), graceMs).unref();
    else this.letGo();
  }

  /** Ends its model call and commands. */
  letGo(): void {
    this.controller.abort(new ClaimLost());
  }
}
