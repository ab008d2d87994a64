'use client';

import Link from 'next/link';
import { usePathname } from 'next/navigation';
import { useState } from 'react';
import { countOpenCards } from '@/app/actions';
import { plural } from '@/lib/core/text';
import { useOnChange } from './socket';

const PAGES = ['Teams', 'Projects', 'Payoff', 'Settings'];
const ITEM =
  'flex h-7 items-center gap-1.5 rounded-md px-1.5 font-medium text-muted hover:text-ink aria-[current=page]:bg-subtle aria-[current=page]:text-ink sm:px-2.5';

export function Navigation({ initialOpenCards }: { initialOpenCards: number }) {
  const pathname = usePathname();
  const [openCards, setOpenCards] = useState(initialOpenCards);
  // If the server is away the old count stands, and reconnecting asks again.
  useOnChange(() => countOpenCards().then(setOpenCards, () => {}));
  const current = (isCurrent: boolean) => (isCurrent ? 'page' : undefined);

  return (
    <nav aria-label="Main" className="flex min-w-0 flex-1 overflow-x-auto p-1 sm:gap-1">
      <Link
        href="/"
        aria-current={current(pathname === '/' || pathname.startsWith('/runs'))}
        className={ITEM}
      >
        Runs
        {openCards > 0 && (
          <span
            role="status"
            aria-label={plural(openCards, 'open card')}
            className="min-w-4 rounded-full bg-accent px-1 text-center text-[0.6875rem] text-on-accent leading-4"
          >
            {openCards}
          </span>
        )}
      </Link>
      {PAGES.map((page) => {
        const href = `/${page.toLowerCase()}`;
        return (
          <Link key={href} href={href} aria-current={current(pathname.startsWith(href))} className={ITEM}>
            {page}
          </Link>
        );
      })}
    </nav>
  );
}
