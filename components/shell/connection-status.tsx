'use client';

import { WifiOff } from 'lucide-react';
import { useEffect, useState } from 'react';
import { Badge } from '@/components/ui/badge';
import { liveSocket } from './socket';

/** Says so when the screen has stopped being live. */
export function ConnectionStatus() {
  const [state, setState] = useState<'live' | 'reconnecting' | 'refused'>('live');

  useEffect(() => {
    const socket = liveSocket();
    const up = () => setState('live');
    const down = () => setState(socket.active ? 'reconnecting' : 'refused');
    socket.on('connect', up).on('disconnect', down).on('connect_error', down);
    return () => {
      socket.off('connect', up).off('disconnect', down).off('connect_error', down);
    };
  }, []);

  if (state === 'live') return null;
  return (
    <div role="status" className="fixed top-14 left-1/2 z-50 flex -translate-x-1/2 rounded bg-surface shadow">
      <Badge tone="warn">
        <WifiOff />
        {state === 'reconnecting' ? 'Reconnecting…' : 'Disconnected: reload the page'}
      </Badge>
    </div>
  );
}
