import { useEffect, useEffectEvent } from 'react';
import { io, type Socket } from 'socket.io-client';
import type { ClientEvents, ServerEvents } from '@/lib/server/live-protocol';

let socket: Socket<ServerEvents, ClientEvents> | undefined;

let heardAt = Number.NEGATIVE_INFINITY;

function hear() {
  heardAt = performance.now();
}

/** The tab's one connection. It goes to the page's own origin, so it follows the page onto HTTPS. */
export function liveSocket() {
  socket ??= io({ transports: ['websocket', 'polling'], tryAllTransports: true, reconnectionDelayMax: 2000 })
    .on('changed', hear)
    .on('connect', hear);
  return socket;
}

/** Longer than a page takes from being drawn on the server to listening in the browser. */
const LOADING_MS = 30_000;
const PAUSE_MS = 750;

/** Calls `refresh` when some run changed or a change may have been missed. A burst is one more call. */
export function useOnChange(refresh: () => void) {
  const onChange = useEffectEvent(refresh);
  useEffect(() => {
    let pause: number | undefined;
    let stale = false;

    function changed() {
      stale = pause !== undefined;
      if (stale) return;
      onChange();
      pause = window.setTimeout(() => {
        pause = undefined;
        if (stale) changed();
      }, PAUSE_MS);
    }

    const socket = liveSocket().on('changed', changed).on('connect', changed);
    // The connection is older than this page, which may have missed a change while it loaded.
    if (performance.now() - heardAt < LOADING_MS) changed();
    return () => {
      socket.off('changed', changed).off('connect', changed);
      clearTimeout(pause);
    };
  }, []);
}
