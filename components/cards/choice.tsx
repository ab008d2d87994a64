import type { ComponentProps } from 'react';
import { useIsOwner } from '@/components/access/role';

/** One of a card's options, as a radio button that fills its row. A viewer reads it as text. */
export function Choice({ children, ...input }: ComponentProps<'input'>) {
  if (!useIsOwner()) return <p className="rounded-md border px-2.5 py-1.5">{children}</p>;
  return (
    <label className="flex cursor-pointer items-start gap-2 rounded-md border px-2.5 py-1.5 pointer-coarse:py-2.5 hover:bg-subtle has-checked:border-accent has-checked:bg-accent/5">
      <input type="radio" className="mt-[3px] shrink-0" {...input} />
      <span className="min-w-0 flex-1">{children}</span>
    </label>
  );
}
