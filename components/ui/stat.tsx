import type { ReactNode } from 'react';
import { Panel } from './page';

export function Stats({ children }: { children: ReactNode }) {
  return (
    <Panel>
      <dl className="grid max-sm:divide-y sm:auto-cols-fr sm:grid-flow-col sm:divide-x">{children}</dl>
    </Panel>
  );
}

export function Stat({ label, value, children }: { label: string; value: string; children: ReactNode }) {
  return (
    <div className="min-w-0 px-4 py-3">
      <dt className="text-muted text-xs">{label}</dt>
      <dd className="mt-0.5 font-semibold text-lg tracking-tight">{value}</dd>
      <dd className="text-muted text-xs">{children}</dd>
    </div>
  );
}
