'use client';

import { X } from 'lucide-react';
import { usePathname } from 'next/navigation';
import { Toast } from 'radix-ui';
import { useEffect, useState } from 'react';
import { buttonStyle } from '@/components/ui/button-style';
import { LinkButton } from '@/components/ui/link-button';
import type { ServerEvents } from '@/lib/server/live-protocol';
import { notify } from './notifications';
import { liveSocket } from './socket';

type Notice = Parameters<ServerEvents['notice']>[0];

/** The newest card: as a toast unless it is on the screen, and as a notification if the owner is away. */
export function Notices() {
  const pathname = usePathname();
  const [notice, setNotice] = useState<Notice | null>(null);

  useEffect(() => {
    const show = (card: Notice) => {
      if (!document.hasFocus()) void notify(card);
      if (pathname !== '/' && pathname !== `/runs/${card.runId}`) setNotice(card);
    };
    const socket = liveSocket().on('notice', show);
    return () => {
      socket.off('notice', show);
      setNotice(null);
    };
  }, [pathname]);

  return (
    <Toast.Provider duration={8000}>
      {notice && (
        <Toast.Root
          key={notice.runId + notice.title}
          onOpenChange={() => setNotice(null)}
          className="flex items-center gap-2 rounded-lg border bg-surface p-3 shadow-lg"
        >
          <div className="min-w-0 flex-1">
            <Toast.Title className="font-medium">A card needs an answer</Toast.Title>
            <Toast.Description className="line-clamp-2 text-muted">{notice.title}</Toast.Description>
          </div>
          <LinkButton href={`/runs/${notice.runId}`} size="small">
            Open
          </LinkButton>
          <Toast.Close aria-label="Dismiss" className={buttonStyle({ variant: 'ghost', size: 'icon' })}>
            <X />
          </Toast.Close>
        </Toast.Root>
      )}
      <Toast.Viewport className="fixed right-0 bottom-0 z-50 w-full max-w-sm p-3 empty:p-0" />
    </Toast.Provider>
  );
}
