'use client';

import { lazy, memo, Suspense } from 'react';

const HighlightedCode = lazy(() => import('@/components/patch/highlighted-code'));

/** Reads as plain text until the grammars have loaded. */
export const Highlighted = memo(function Highlighted(props: { code: string; language: string }) {
  return (
    <Suspense fallback={props.code}>
      <HighlightedCode {...props} />
    </Suspense>
  );
});
