import { setTimeout as sleep } from 'node:timers/promises';
import type { Pool, PoolClient } from 'pg';
import { newId } from '@/lib/core/id';
import { log } from '@/lib/core/log';
import { rootMessageOf } from '@/lib/core/problem';

const CHANNEL = 'headcount';
const GATHER_MS = 20;
const RETRY_MS = 1000;
/** Postgres takes payloads under 8,000 bytes, and a character is at most four. */
const PART_LENGTH = 1900;

export interface Channel<Message> {
  send(message: Message): void;
  /** Sends what is left, if it can. */
  close(): Promise<void>;
}

interface Parts<Message> {
  receive(message: Message): void;
  /** Listening has begun, or begun again. Whatever was sent before is lost. */
  onListening(): void;
  /** Drops from a batch what need not be sent. A batch that failed is offered again, with what came since. */
  condense(batch: Message[], hasFailed: boolean): Message[];
}

/**
 * A batch of any size as payloads. Postgres delivers those of one commit together and in order, but drops
 * any that repeats another, so each says how many more follow.
 */
function payloadsOf(sender: string, batch: unknown[]): string[] {
  const parts = JSON.stringify(batch).match(new RegExp(`.{1,${PART_LENGTH}}`, 'gsu')) ?? [];
  return parts.map((part, index) => `${sender} ${parts.length - index - 1} ${part}`);
}

/** Carries messages to the other processes on a Postgres server, in the order in which they were sent. */
export function openChannel<Message>(pool: Pool, parts: Parts<Message>): Channel<Message> {
  const self = newId('process');
  let outbox: Message[] = [];
  let sending: Promise<void> | undefined;
  let listener: PoolClient | undefined;
  let closed = false;

  // NOTIFY takes a database-wide lock at commit, so it stays out of the commits that cause it.
  async function drain() {
    while (outbox.length > 0) {
      await sleep(GATHER_MS);
      const batch = parts.condense(outbox.splice(0), false);
      try {
        const notify = 'select pg_notify($1, payload) from unnest($2::text[]) payload';
        await pool.query(notify, [CHANNEL, payloadsOf(self, batch)]);
      } catch (error) {
        log.warn(`Could not tell other processes of a change: ${rootMessageOf(error)}`);
        if (closed) break;
        await sleep(RETRY_MS);
        outbox = parts.condense([...batch, ...outbox], true);
      }
    }
    sending = undefined;
  }

  function hangUp() {
    listener?.release(true);
    listener = undefined;
  }

  function listenAgain() {
    hangUp();
    if (!closed) setTimeout(startListening, RETRY_MS).unref();
  }

  async function listen() {
    listener = await pool.connect();
    if (closed) return hangUp();
    let json = '';
    listener.on('notification', ({ payload = '' }) => {
      const [, sender, more, part] = /^(\S+) (\d+) (.*)$/s.exec(payload) ?? [];
      if (!sender || sender === self) return;
      json += part;
      if (more !== '0') return;
      const whole = json;
      json = '';
      for (const message of JSON.parse(whole)) parts.receive(message);
    });
    await listener.query(`listen ${CHANNEL}`);
    listener?.once('error', listenAgain);
    parts.onListening();
  }
  const startListening = () => void listen().catch(listenAgain);
  startListening();

  return {
    send(message) {
      if (closed) return;
      outbox.push(message);
      sending ??= drain();
    },
    async close() {
      closed = true;
      hangUp();
      await sending;
    },
  };
}
