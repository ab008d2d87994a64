import { Search } from 'lucide-react';
import type { ComponentProps } from 'react';

export function SearchInput({ label, ...props }: ComponentProps<'input'> & { label: string }) {
  return (
    <div className="relative w-36 min-w-0 sm:w-40">
      <Search className="pointer-events-none absolute top-[7px] left-2 size-3.5 text-muted" />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        className="h-7 w-full rounded-md border bg-surface pr-1.5 pl-7 pointer-coarse:text-base text-xs placeholder:text-muted focus-visible:-outline-offset-1"
        {...props}
      />
    </div>
  );
}

/** Whether any of the texts holds what was typed, in any case. */
export function matches(query: string, ...texts: string[]): boolean {
  const wanted = query.trim().replace(/^@/, '').toLowerCase();
  return texts.some((text) => text.toLowerCase().includes(wanted));
}
