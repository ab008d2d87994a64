import { useEffect, useEffectEvent, useReducer } from 'react';
import { liveSocket } from '@/components/shell/socket';
import type { RunView } from '@/lib/owner/views';

/**
 * Views arrive from the socket and from actions, in any order. The newest wins, but any of them can
 * add lines. Lines count up from 1, so taking only the next one leaves none missing or doubled.
 */
function merge(shown: RunView, arrived: RunView): RunView {
  if (arrived.id !== shown.id) return shown;
  const added = arrived.traffic.filter(({ seq }) => seq > shown.traffic.length);
  const follows = added[0]?.seq === shown.traffic.length + 1;
  return {
    ...(arrived.version >= shown.version ? arrived : shown),
    traffic: follows ? [...shown.traffic, ...added] : shown.traffic,
  };
}

export function useLiveRun(initial: RunView) {
  const [run, accept] = useReducer(merge, initial);
  const watch = useEffectEvent(() =>
    liveSocket().emit('watch', { runId: run.id, afterSeq: run.traffic.length }),
  );

  useEffect(() => {
    const onConnect = () => watch();
    const socket = liveSocket().on('run', accept).on('connect', onConnect);
    if (socket.connected) watch();
    return () => void socket.off('run', accept).off('connect', onConnect).emit('unwatch');
  }, []);

  return [run, accept] as const;
}
