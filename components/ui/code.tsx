import type { ReactNode } from 'react';

export function Code({ children }: { children: ReactNode }) {
  return (
    <code className="wrap-anywhere rounded bg-subtle px-1 py-px font-mono text-ink text-xs">{children}</code>
  );
}

export function CodeBlock({ children }: { children: ReactNode }) {
  return (
    <pre className="wrap-anywhere max-h-72 overflow-y-auto whitespace-pre-wrap rounded-md bg-subtle px-2.5 py-2 font-mono text-xs leading-[1.125rem]">
      {children}
    </pre>
  );
}
