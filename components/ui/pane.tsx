import clsx from 'clsx';
import type { ReactNode } from 'react';

interface PaneProps {
  title: string;
  note?: string;
  tools?: ReactNode;
  className?: string;
  children: ReactNode;
}

/** One titled part of a screen that fills the window. */
export function Pane({ title, note, tools, className, children }: PaneProps) {
  return (
    <section
      aria-label={title}
      className={clsx('flex min-h-0 min-w-0 flex-col border-b bg-surface', className)}
    >
      <header className="flex h-10 shrink-0 items-center gap-2 border-b px-4">
        <h2 className="whitespace-nowrap font-medium">{title}</h2>
        <span title={note} className="min-w-0 flex-1 truncate text-muted text-xs">
          {note}
        </span>
        <div className="flex min-w-0 items-center gap-1">{tools}</div>
      </header>
      {children}
    </section>
  );
}
