import { setTimeout as sleep } from 'node:timers/promises';
import { log } from '@/lib/core/log';
import { isProblem, type Problem } from '@/lib/core/problem';
import type { RunView } from '@/lib/owner/views';
import type { Engine } from './engine';

const MIN_PAUSE_MS = 25;
const RETRY_MS = 1000;

export interface Watcher {
  /** The last Traffic line that this watcher has. The feed moves it on. */
  afterSeq: number;
  send(view: RunView): void;
  /** The run cannot be shown, and nothing more will be sent. */
  fail(problem: Problem): void;
}

interface Watched {
  watchers: Set<Watcher>;
  stale: boolean;
  loading: boolean;
}

/** Keeps watchers up to date with one load of a run for each burst of changes, however many watch it. */
export class RunFeed {
  readonly #runs = new Map<string, Watched>();

  constructor(private readonly engine: Pick<Engine, 'owner' | 'subscribe'>) {
    engine.subscribe((event) => {
      if (event.type === 'changed') void this.#refresh(event.runId);
      if (event.type === 'missed') for (const runId of this.#runs.keys()) void this.#refresh(runId);
    });
  }

  /** Sends the run at once and after every change, until the returned function is called. */
  watch(runId: string, watcher: Watcher): () => void {
    const run = this.#runs.get(runId) ?? { watchers: new Set(), stale: false, loading: false };
    this.#runs.set(runId, run);
    run.watchers.add(watcher);
    void this.#refresh(runId);
    return () => {
      if (run.watchers.delete(watcher) && run.watchers.size === 0) this.#runs.delete(runId);
    };
  }

  async #refresh(runId: string): Promise<void> {
    const run = this.#runs.get(runId);
    if (!run) return;
    run.stale = true;
    if (run.loading) return;
    run.loading = true;
    while (run.stale && run.watchers.size > 0) {
      run.stale = false;
      const started = performance.now();
      try {
        await this.#deliver(runId, run.watchers);
        // A run that is slow to load is loaded less often, leaving time for its agents.
        await sleep(Math.max(MIN_PAUSE_MS, 2 * (performance.now() - started)));
      } catch (error) {
        if (isProblem(error)) {
          for (const watcher of run.watchers) watcher.fail(error);
          break;
        }
        log.error(error, 'Could not load a watched run');
        run.stale = true;
        await sleep(RETRY_MS);
      }
    }
    run.loading = false;
  }

  async #deliver(runId: string, watchers: Set<Watcher>): Promise<void> {
    // One who joins during the load may need earlier lines than it asks for, so waits for the next.
    const served = [...watchers];
    const afterSeq = Math.min(...served.map((watcher) => watcher.afterSeq));
    const view = await this.engine.owner.run({ runId, afterSeq });
    for (const watcher of served.filter((each) => watchers.has(each))) {
      const traffic = view.traffic.filter((line) => line.seq > watcher.afterSeq);
      watcher.afterSeq = traffic.at(-1)?.seq ?? watcher.afterSeq;
      watcher.send({ ...view, traffic });
    }
  }
}
