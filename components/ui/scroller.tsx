import clsx from 'clsx';
import type { ComponentProps } from 'react';

/** A box that scrolls, and that the keyboard can therefore reach. */
export function Scroller({ className, ...props }: ComponentProps<'div'>) {
  // biome-ignore lint/a11y/noNoninteractiveTabindex: Safari gives a scrolling box no focus of its own
  return <div tabIndex={0} className={clsx('overflow-y-auto -outline-offset-2', className)} {...props} />;
}
