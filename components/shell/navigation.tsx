'use client';

import clsx from 'clsx';
import { ChevronDown } from 'lucide-react';
import Link from 'next/link';
import { usePathname } from 'next/navigation';
import { useState } from 'react';
import { countOpenCards } from '@/app/actions';
import { useIsOwner } from '@/components/access/role';
import { Menu, MenuItem } from '@/components/ui/menu';
import { useHydrated } from '@/components/ui/use-hydrated';
import { plural } from '@/lib/core/text';
import { pagesFor } from './pages';
import { useOnChange } from './socket';

const ITEM =
  'flex h-7 pointer-coarse:h-9 items-center gap-1.5 rounded-md px-1.5 font-medium text-muted hover:text-ink aria-[current=page]:bg-subtle aria-[current=page]:text-ink sm:px-2.5';

export function Navigation({ initialOpenCards }: { initialOpenCards: number }) {
  const pathname = usePathname();
  const [openCards, setOpenCards] = useState(initialOpenCards);
  // If the server is away the old count stands, and reconnecting asks again.
  useOnChange(() => countOpenCards().then(setOpenCards, () => {}));
  const pages = pagesFor(useIsOwner());
  const here = pages.find(({ href }) => pathname.startsWith(href));
  const current = (isCurrent: boolean) => (isCurrent ? 'page' : undefined);

  return (
    <nav aria-label="Main" className="flex min-w-0 flex-1 overflow-x-auto p-1 sm:gap-1">
      <Link href="/" aria-current={current(!here)} className={ITEM}>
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
      {pages
        .filter(({ daily }) => daily)
        .map(({ href, name }) => (
          <Link
            key={href}
            href={href}
            aria-current={current(href === here?.href)}
            className={clsx(ITEM, 'max-md:hidden')}
          >
            {name}
          </Link>
        ))}
      <Menu
        trigger={
          <button
            type="button"
            disabled={!useHydrated()}
            className={clsx(ITEM, here && (here.daily ? 'max-md:bg-subtle' : 'bg-subtle'))}
          >
            More <ChevronDown className="size-3.5" />
          </button>
        }
      >
        {pages.map(({ href, name }) => (
          <MenuItem key={href}>
            <Link
              href={href}
              prefetch={false}
              aria-current={current(href === here?.href)}
              className="aria-[current=page]:font-semibold"
            >
              {name}
            </Link>
          </MenuItem>
        ))}
      </Menu>
    </nav>
  );
}
