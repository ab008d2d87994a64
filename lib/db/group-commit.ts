import { setImmediate as nextTurn } from 'node:timers/promises';
import { type Commit, commitAll } from './commit';
import { sqlStateOf } from './db';
import type { RunSql } from './statements';

const MOST_IN_FLIGHT = 2;
const GROUP_LENGTH = 1_000_000;
/** Bad data, a broken constraint, a deadlock, a limit. After any other error the statement may have committed. */
const ROLLED_BACK = /^(22|23|40P01|54)/;

interface Waiter {
  commit: Commit;
  resolve(isWritten: boolean): void;
  reject(error: unknown): void;
}

/** Commits that arrive together, or while the database is busy, share a statement. */
export class GroupCommit {
  private waiting: Waiter[] = [];
  private inFlight = 0;

  constructor(private readonly run: RunSql) {}

  /** False when the team has changed since the commit's basis, in which case nothing is written. */
  write(commit: Commit): Promise<boolean> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ commit, resolve, reject });
      if (this.inFlight < MOST_IN_FLIGHT) void this.drain();
    });
  }

  private async drain(): Promise<void> {
    this.inFlight += 1;
    while (this.waiting.length > 0) {
      // The embedded database is never seen to be busy, so the other replies that are in must be heard first.
      await nextTurn();
      const group = this.takeGroup();
      if (group.length > 0) await this.send(group);
    }
    this.inFlight -= 1;
  }

  /** Two runs of one team have the same basis, so the second must wait to be found stale. */
  private takeGroup(): Waiter[] {
    const group = new Map<unknown, Waiter>();
    let length = 0;
    this.waiting = this.waiting.filter((waiter) => {
      const { basis, parts } = waiter.commit;
      if (length > GROUP_LENGTH || group.has(basis?.id)) return true;
      group.set(basis?.id ?? waiter, waiter);
      for (const part of parts.values()) length += part.length;
      return false;
    });
    return [...group.values()];
  }

  private async send(group: Waiter[]): Promise<void> {
    try {
      const stale = await commitAll(
        this.run,
        group.map(({ commit }) => commit),
      );
      const heldUp: Waiter[] = [];
      for (const waiter of group) {
        if (stale.length === 0) waiter.resolve(true);
        else if (stale.includes(waiter.commit)) waiter.resolve(false);
        else heldUp.push(waiter);
      }
      this.waiting.unshift(...heldUp);
    } catch (error) {
      const mayBeAnothersFault = group.length > 1 && ROLLED_BACK.test(sqlStateOf(error) ?? '');
      for (const waiter of group) {
        if (mayBeAnothersFault) await this.send([waiter]);
        else waiter.reject(error);
      }
    }
  }
}
