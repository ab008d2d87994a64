import type { ReactNode } from 'react';
import { Highlighted } from './highlighted';
import { Scroller } from './scroller';

export function Code({ children }: { children: ReactNode }) {
  return (
    <code className="wrap-anywhere rounded bg-subtle px-1 py-px font-mono text-ink text-xs">{children}</code>
  );
}

export function CodeBlock({ children, language }: { children: ReactNode; language?: string }) {
  return (
    <Scroller className="wrap-anywhere max-h-72 rounded-md bg-subtle px-2.5 py-2 font-mono text-xs leading-[1.125rem]">
      <pre className="whitespace-pre-wrap">
        {language ? <Highlighted code={String(children)} language={language} /> : children}
      </pre>
    </Scroller>
  );
}
