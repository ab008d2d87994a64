'use client';

import type { ReactNode } from 'react';
import { useHydrated } from './use-hydrated';

/** Disables every control inside until the page's script has taken over, so that no click or key is lost. */
export function Interactive({ children }: { children: ReactNode }) {
  return (
    <fieldset role="none" disabled={!useHydrated()} className="contents">
      {children}
    </fieldset>
  );
}
