import type { ReactNode } from 'react';

/** A row of labelled values. */
export function Facts({ facts }: { facts: Record<string, ReactNode> }) {
  return (
    <dl className="flex flex-wrap gap-x-7 gap-y-2">
      {Object.entries(facts).map(([label, value]) => (
        <div key={label} className="min-w-0">
          <dt className="text-muted text-xs">{label}</dt>
          <dd className="font-medium">{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Labelled({ label, children }: { label: string; children: ReactNode }) {
  return (
    <div className="flex min-w-0 flex-col gap-1.5">
      <h3 className="font-medium text-muted text-xs">{label}</h3>
      {children}
    </div>
  );
}
