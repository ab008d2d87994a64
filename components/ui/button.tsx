'use client';

import clsx from 'clsx';
import { LoaderCircle } from 'lucide-react';
import type { ComponentProps } from 'react';
import { type ButtonLook, buttonStyle } from './button-style';
import { useHydrated } from './use-hydrated';

export type ButtonProps = ComponentProps<'button'> & ButtonLook & { pending?: boolean };

/** Disabled until the page is interactive, so that no click is silently lost. */
export function Button({ variant, size, pending, disabled, className, children, ...props }: ButtonProps) {
  const hydrated = useHydrated();
  return (
    <button
      type="button"
      disabled={disabled || pending || !hydrated}
      className={clsx(buttonStyle({ variant, size }), className)}
      {...props}
    >
      {pending && <LoaderCircle className="animate-spin" />}
      {children}
    </button>
  );
}
