import type { Server as HttpServer } from 'node:http';
import { Server } from 'socket.io';
import { COMMANDS } from '@/lib/owner/commands';
import type { Engine } from './engine';
import type { ClientEvents, ServerEvents } from './live-protocol';
import type { RunFeed } from './run-feed';
import type { Streams } from './streams';

const TEXT_BATCH_MS = 50;
const CHANGED_BATCH_MS = 300;

/** Runs `action` once, `ms` after the first of any number of calls. */
function batched(ms: number, action: () => void): () => void {
  let isDue = false;
  return () => {
    if (isDue) return;
    isDue = true;
    setTimeout(() => {
      isDue = false;
      action();
    }, ms);
  };
}

const roomOf = (runId: string) => `run:${runId}`;

/** Speaks live-protocol.ts to whoever reaches `server`; the gate has let them in. Nothing here changes anything. */
export function attachLive(server: HttpServer, engine: Engine, feed: RunFeed, streams: Streams) {
  const io = new Server<ClientEvents, ServerEvents>(server, {
    serveClient: false,
    maxHttpBufferSize: 10_000,
  });

  const unsent = new Map<string, { runId: string; handle: string; text: string }>();
  function sendText() {
    for (const { runId, ...part } of unsent.values()) io.to(roomOf(runId)).emit('text', part);
    unsent.clear();
  }
  const sendTextSoon = batched(TEXT_BATCH_MS, sendText);
  const sendChangedSoon = batched(CHANGED_BATCH_MS, () => io.emit('changed'));

  engine.subscribe((event) => {
    if (event.type === 'changed' || event.type === 'missed') sendChangedSoon();
    if (event.type === 'card') io.emit('notice', { runId: event.runId, title: event.title });
    if (event.type === 'text' && io.sockets.adapter.rooms.has(roomOf(event.runId))) {
      const { runId, handle, text } = event;
      const key = `${runId} ${handle}`;
      unsent.set(key, { runId, handle, text: (unsent.get(key)?.text ?? '') + text });
      sendTextSoon();
    }
  });

  io.on('connection', (socket) => {
    socket.on(
      'disconnect',
      streams.guard(socket.request.headers, () => socket.conn.close(true)),
    );
    let unwatch = () => {};
    socket.on('unwatch', () => unwatch());
    socket.on('disconnect', () => unwatch());
    socket.on('watch', (request) => {
      unwatch();
      const parsed = COMMANDS.run.input.safeParse(request);
      if (!parsed.success) return;
      const { runId, afterSeq } = parsed.data;
      void socket.join(roomOf(runId));
      const dropText = engine.wantText(runId);
      const leaveFeed = feed.watch(runId, {
        afterSeq,
        send(view) {
          // The end of a reply must not arrive after the view in which that reply is stored.
          sendText();
          socket.emit('run', view);
        },
        fail: () => unwatch(),
      });
      unwatch = () => {
        leaveFeed();
        dropText();
        void socket.leave(roomOf(runId));
      };
    });
  });

  return {
    dropConnections() {
      for (const socket of io.sockets.sockets.values()) socket.conn.close(true);
    },
  };
}
