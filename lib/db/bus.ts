import { EventEmitter } from 'node:events';
import type { Pool } from 'pg';
import type { Event } from '@/lib/core/event';
import { openChannel } from './channel';

export interface Bus {
  publish(event: Event): void;
  subscribe(listener: (event: Event) => void): () => void;
  /** Asks other processes for the text that a run's agents stream, until the returned function is called. */
  wantText(runId: string): () => void;
  close(): Promise<void>;
}

type Message = Event | { type: 'want'; runId: string } | { type: 'who-wants' };

/** A wish is repeated while it holds, so that a dead process's lapses. */
const REPEAT_WISH_MS = 5000;
const WISH_LASTS_MS = 12_000;

export function localBus(): Bus {
  const emitter = new EventEmitter<{ event: [Event] }>().setMaxListeners(0);
  return {
    publish: (event) => void emitter.emit('event', event),
    subscribe(listener) {
      emitter.on('event', listener);
      return () => void emitter.off('event', listener);
    },
    wantText: () => () => {},
    close: async () => void emitter.removeAllListeners(),
  };
}

/** Saying a thing twice adds nothing, except in text. Text that is late is of no use. */
function condense(batch: Message[], hasFailed: boolean): Message[] {
  const keys = batch.map((message) => JSON.stringify(message));
  const lastPlace = new Map(keys.map((key, index) => [key, index]));
  const lasts = new Set(lastPlace.values());
  return batch.filter(({ type }, index) => (type === 'text' ? !hasFailed : lasts.has(index)));
}

/** Also reaches the other processes on a Postgres server. Text leaves a process only if another wants it. */
export function sharedBus(pool: Pool): Bus {
  const local = localBus();
  const ours = new Set<{ runId: string }>();
  const theirs = new Map<string, NodeJS.Timeout>();

  function sendWishes() {
    for (const { runId } of ours) channel.send({ type: 'want', runId });
  }
  const repeating = setInterval(sendWishes, REPEAT_WISH_MS).unref();

  const channel = openChannel<Message>(pool, {
    condense,
    receive(message) {
      if (message.type === 'who-wants') return sendWishes();
      if (message.type !== 'want') return local.publish(message);
      const { runId } = message;
      clearTimeout(theirs.get(runId));
      theirs.set(runId, setTimeout(() => theirs.delete(runId), WISH_LASTS_MS).unref());
    },
    onListening() {
      channel.send({ type: 'who-wants' });
      local.publish({ type: 'missed' });
    },
  });

  return {
    subscribe: local.subscribe,
    publish(event) {
      local.publish(event);
      if (event.type !== 'text' || theirs.has(event.runId)) channel.send(event);
    },
    wantText(runId) {
      const wish = { runId };
      ours.add(wish);
      channel.send({ type: 'want', runId });
      return () => void ours.delete(wish);
    },
    async close() {
      clearInterval(repeating);
      await Promise.all([channel.close(), local.close()]);
    },
  };
}
