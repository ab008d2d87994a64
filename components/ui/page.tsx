import clsx from 'clsx';
import type { ComponentProps, ReactNode } from 'react';
import { Interactive } from './interactive';

interface Headed {
  title: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

export function Page({ title, description, actions, children }: Headed) {
  return (
    <div className="mx-auto flex w-full max-w-5xl flex-col gap-7 px-4 py-6 sm:px-6 sm:py-8">
      <header className="flex flex-wrap items-start justify-between gap-3">
        <div className="min-w-0 flex-1 basis-56">
          <h1 className="font-semibold text-xl tracking-tight">{title}</h1>
          {description && <div className="mt-1 text-muted">{description}</div>}
        </div>
        {actions && (
          <div className="flex flex-wrap items-center gap-2">
            <Interactive>{actions}</Interactive>
          </div>
        )}
      </header>
      <Interactive>{children}</Interactive>
    </div>
  );
}

export function Section({ title, description, actions, children }: Headed) {
  return (
    <section className="flex min-w-0 flex-col gap-3">
      <header className="flex flex-wrap items-end justify-between gap-2">
        <div className="min-w-0 flex-1 basis-72">
          <h2 className="font-semibold text-[0.9375rem]">{title}</h2>
          {description && <p className="mt-0.5 text-muted">{description}</p>}
        </div>
        {actions && <div className="flex items-center gap-2 empty:hidden">{actions}</div>}
      </header>
      {children}
    </section>
  );
}

export function Panel({ className, ...props }: ComponentProps<'div'>) {
  return <div className={clsx('min-w-0 rounded-lg border bg-surface', className)} {...props} />;
}

export function List(props: ComponentProps<'ul'>) {
  return (
    <Panel>
      <ul className="divide-y" {...props} />
    </Panel>
  );
}

/** `children` say what to do next, and `actions` do it. */
export function EmptyState({ title, children, actions }: Omit<Headed, 'description'>) {
  return (
    <div className="flex flex-col items-center gap-1 rounded-lg border border-line-strong/70 border-dashed px-6 py-12 text-center">
      <p className="font-medium">{title}</p>
      <p className="max-w-md text-muted">{children}</p>
      {actions && <div className="mt-3 flex flex-wrap justify-center gap-2 empty:hidden">{actions}</div>}
    </div>
  );
}

export function Loading({ rows = 3 }: { rows?: number }) {
  return (
    <div
      role="status"
      aria-label="Loading"
      data-loading
      className="flex flex-col gap-2 motion-safe:animate-pulse"
    >
      {Array.from({ length: rows }, (_, row) => 100 - ((row * 23) % 45)).map((width) => (
        <div key={width} className="h-4 rounded bg-line/70" style={{ width: `${width}%` }} />
      ))}
    </div>
  );
}
