import type { Pool } from 'pg';
import { log } from '@/lib/core/log';
import { isProblem, rootMessageOf } from '@/lib/core/problem';
import { type Queue, startQueue } from '@/lib/db/queue';
import { runChore } from './chores/chores';
import { renewed, type Task, taskOn } from './claims/claim';
import { ClaimLost, Grip, rowsOf } from './claims/grip';
import { checkIn } from './claims/machine';
import { restart, restartOverdue, runsWithWork, type Setback } from './claims/recovery';
import { runsWithRoomAgain, seekGrant } from './money/grants';
import type { Services } from './services';
import { Changes } from './state/changes';
import { runTurn } from './turn/loop';

const TICK_MS = 3000;
const RETRY_MS = 1000;
const END_OF_TIME = new Date('9999-01-01');

interface Job {
  runId: string;
  id: string;
}

/** Runs this process's share of the turns and chores. It keeps nothing for an agent that is not working. */
export class Supervisor {
  readonly changes: Changes;
  private readonly queue: Queue;
  private readonly grips = new Set<Grip>();
  /** By the id of the agent or chore: when this process will be done with it. */
  private readonly busyUntil = new Map<string, Promise<void>>();
  private readonly timer = setInterval(() => void this.tick(), TICK_MS).unref();
  private closing = false;

  constructor(
    private readonly services: Services,
    pool: Pool,
  ) {
    this.changes = new Changes({ db: services.db, pool }, services.patterns, ({ events, jobs }) => {
      for (const event of events) services.bus.publish(event);
      for (const { runAt } of jobs) if (runAt) this.queue.expect(runAt);
    });
    services.bus.subscribe((event) => {
      if (event.type !== 'halt') return;
      for (const grip of this.grips) if (grip.id === event.id && grip.fence === event.fence) grip.letGo();
    });
    const tasks = (['turn', 'chore'] as const).flatMap((task) =>
      [task, taskOn(task, services.machine)].map((name) => [name, (job: Job) => this.take(task, job)]),
    );
    this.queue = startQueue(pool, Object.fromEntries(tasks));
  }

  /** For a process that is alone with its database, and so knows that every claim is a dead one's. */
  takeOverAll(): Promise<void> {
    return this.sweep(END_OF_TIME);
  }

  async hasWork(): Promise<boolean> {
    return (await runsWithWork(this.services.db)).length > 0;
  }

  /** Hands back what it is running, for the next process to go on with. A model call gets `graceMs` to end. */
  async close(graceMs = 0): Promise<void> {
    this.closing = true;
    await this.queue.stop();
    for (const grip of this.grips) grip.leave(graceMs);
    await Promise.all(this.busyUntil.values());
    clearInterval(this.timer);
  }

  /** A job only starts the work: graphile-worker would keep a dead process's job locked for hours. */
  private take(task: Task, job: Job): void {
    // A stopped turn must have let go of its checkout before the next one saves it.
    const done = Promise.resolve(this.busyUntil.get(job.id))
      .then(() => this.work(task, job))
      .catch((error) => log.error(`Could not run a ${task}: ${rootMessageOf(error)}`))
      .finally(() => this.busyUntil.get(job.id) === done && this.busyUntil.delete(job.id));
    this.busyUntil.set(job.id, done);
  }

  private async work(task: Task, { runId, id }: Job): Promise<void> {
    const claimed = await this.changes.change(runId, (state) => {
      const row = rowsOf(state, task).lookUp(id);
      if (!row || row.runId !== runId || row.claimed || !row.dueAt) return null;
      rowsOf(state, task).edit(row, renewed());
      return { team: { ...state.team }, run: { ...state.run }, row: { ...row } };
    });
    if (!claimed) return;

    const grip = new Grip(this.changes, task, runId, id, claimed.row.fence);
    this.grips.add(grip);
    try {
      if (this.closing) throw new ClaimLost();
      const { row, ...rest } = claimed;
      if ('errand' in row) await runChore(this.services, grip, { ...rest, chore: row });
      else await runTurn(this.services, grip, { ...rest, agent: row });
    } catch (error) {
      if (grip.signal.aborted && !this.closing) return;
      await grip.change((state) => restart(state, id, this.setbackOf(error))).catch(ignoreLostClaim);
    } finally {
      this.grips.delete(grip);
    }
  }

  private setbackOf(error: unknown): Setback {
    if (this.closing) return { cause: 'Headcount keeps being stopped in the middle of this work.' };
    if (isProblem(error)) return { cause: error.message, needsOwner: true };
    log.error(
      { stack: error instanceof Error && !error.cause ? error.stack : undefined },
      rootMessageOf(error),
    );
    return { cause: rootMessageOf(error), delayMs: RETRY_MS };
  }

  private async tick(): Promise<void> {
    const renew = (grip: Grip) =>
      grip.change((state) => {
        const rows = rowsOf(state, grip.task);
        rows.edit(rows.get(grip.id), renewed());
      });
    try {
      // First, or a process that was paused would take its own claims for a dead one's.
      await Promise.all([...this.grips].map((grip) => renew(grip).catch(ignoreLostClaim)));
      if (this.closing) return;
      await this.sweep(new Date());
      await this.regrant();
      if (this.services.machine) await checkIn(this.services.db, this.services.machine);
    } catch (error) {
      if (!this.closing) log.warn(`Could not renew claims: ${rootMessageOf(error)}`);
    }
  }

  /** A new day, a raised cap or another run's end lets a run that those caps hold go on by itself. */
  private async regrant(): Promise<void> {
    const { db } = this.services;
    for await (const runId of runsWithRoomAgain(db)) {
      await this.changes.change(runId, await seekGrant(db, (look) => this.changes.read(runId, look)));
    }
  }

  private async sweep(dueBefore: Date): Promise<void> {
    const runIds = await runsWithWork(this.services.db, dueBefore);
    await Promise.all(
      runIds.map((runId) => this.changes.change(runId, (state) => restartOverdue(state, dueBefore))),
    );
  }
}

function ignoreLostClaim(error: unknown): void {
  if (!(error instanceof ClaimLost)) throw error;
}
