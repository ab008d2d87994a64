import type { Event } from '@/lib/core/event';
import { briefTransaction } from '@/lib/db/brief-transaction';
import { commitAll, draftCommit, type QueuedJob } from '@/lib/db/commit';
import type { Database, Db } from '@/lib/db/db';
import { GroupCommit } from '@/lib/db/group-commit';
import { onPool, type RunSql, within } from '@/lib/db/statements';
import { settle } from '@/lib/supervisor/settle';
import { isCurrent, load, loadLocked } from './load';
import { type Patterns, RunState } from './state';

/** How long a run stays in memory after its last change. One at work renews its claims sooner than this. */
const LINGER_MS = 4000;

interface Request {
  apply(state: RunState): void;
  /** Called once what `apply` did has committed. */
  resolve(state: RunState): void;
  reject(error: unknown): void;
}

interface Lane {
  waiting: Request[];
  draining: boolean;
  /** The run as last committed from here. Another process may have changed it since. */
  cached?: RunState;
  expiry?: NodeJS.Timeout;
}

export interface Committed {
  events: Event[];
  jobs: QueuedJob[];
}

/**
 * The only way a run changes. Changes to one run take turns, and those that arrive together share a
 * commit. They first try the copy in memory; if that proves stale they run again under a lock.
 */
export class Changes {
  private readonly lanes = new Map<string, Lane>();
  private readonly db: Db;
  private readonly run: RunSql;
  private readonly group: GroupCommit;

  constructor(
    { db, pool }: Pick<Database, 'db' | 'pool'>,
    private readonly patterns: Patterns,
    private readonly announce: (committed: Committed) => void,
  ) {
    this.db = db;
    this.run = onPool(pool);
    this.group = new GroupCommit(this.run);
  }

  /** `change` may be called more than once, so it must touch nothing but the state. If it throws, nothing changes. */
  change<T>(runId: string, change: (state: RunState) => T): Promise<T> {
    return new Promise((resolve, reject) => {
      let result: T;
      const apply = (state: RunState) => {
        result = change(state);
      };
      this.enqueue(runId, { apply, resolve: () => resolve(result), reject });
    });
  }

  /** Looks at the run as committed. Rows change in place, so copy what must stay as it is. */
  read<T>(runId: string, look: (state: RunState) => T): Promise<T> {
    return new Promise((resolve, reject) => {
      this.enqueue(runId, { apply() {}, resolve: (state) => resolve(look(state)), reject });
    });
  }

  private enqueue(runId: string, request: Request): void {
    const lane = this.lanes.get(runId) ?? { waiting: [], draining: false };
    this.lanes.set(runId, lane);
    lane.waiting.push(request);
    if (!lane.draining) void this.drain(runId, lane);
  }

  private async drain(runId: string, lane: Lane): Promise<void> {
    lane.draining = true;
    clearTimeout(lane.expiry);
    while (lane.waiting.length > 0) {
      const { cached } = lane;
      const batch = new Set(lane.waiting.splice(0));
      lane.cached = undefined;
      try {
        const known = cached ?? new RunState(await load(this.run, runId), this.patterns);
        const [state, committed] =
          (await this.fromMemory(known, batch)) ?? (await this.underLock(runId, batch));
        lane.cached = state;
        this.announce(committed);
        for (const request of batch) answer(request, state);
      } catch (error) {
        for (const request of batch) request.reject(error);
      }
    }
    lane.draining = false;
    lane.expiry = setTimeout(() => this.lanes.delete(runId), LINGER_MS).unref();
  }

  private async fromMemory(state: RunState, batch: Set<Request>): Promise<[RunState, Committed] | undefined> {
    // Even a refusal may be the stale copy's doing, so it is not believed.
    if (applyAll(state, batch)) return undefined;
    const committed =
      state.outbox.extras.length > 0
        ? await briefTransaction(this.db, (tx) => this.save(state, tx))
        : await this.save(state);
    return committed && [state, committed];
  }

  private underLock(runId: string, batch: Set<Request>): Promise<[RunState, Committed]> {
    return briefTransaction(this.db, async (tx) => {
      for (;;) {
        const state = new RunState(await loadLocked(tx, runId), this.patterns);
        const failure = applyAll(state, batch);
        if (failure) {
          // It may have got half way, so the others start again without it.
          batch.delete(failure.request);
          failure.request.reject(failure.error);
          continue;
        }
        const committed = await this.save(state, tx);
        if (!committed) throw new Error('A team changed while it was locked');
        return [state, committed];
      }
    });
  }

  /** Undefined when the team has changed since the state was read, in which case nothing is written. */
  private async save(state: RunState, tx?: Db): Promise<Committed | undefined> {
    const { team } = state;
    const { writes, outbox } = state.takeChanges();
    const jobs = [...outbox.jobs.values()];
    const commit = draftCommit(team, writes, jobs);
    if (commit.parts.size === 0 && outbox.extras.length === 0)
      return tx || (await isCurrent(this.run, team)) ? { events: [], jobs } : undefined;

    if (tx) {
      if ((await commitAll(within(tx), [commit])).length > 0) return undefined;
      for (const write of outbox.extras) await write(tx);
    } else if (!(await this.group.write(commit))) return undefined;
    Object.assign(team, { version: team.version + 1 });
    return { events: [{ type: 'changed', runId: state.run.id }, ...outbox.events], jobs };
  }
}

function applyAll(state: RunState, batch: Set<Request>): { request: Request; error: unknown } | undefined {
  for (const request of batch) {
    try {
      request.apply(state);
    } catch (error) {
      return { request, error };
    }
  }
  settle(state);
  return undefined;
}

function answer(request: Request, state: RunState): void {
  try {
    request.resolve(state);
  } catch (error) {
    request.reject(error);
  }
}
