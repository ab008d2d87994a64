'use client';

import { useHydrated } from './use-hydrated';

const FORMATS = {
  day: new Intl.DateTimeFormat(undefined, {
    month: 'short',
    day: 'numeric',
    hour: 'numeric',
    minute: '2-digit',
  }),
  clock: new Intl.DateTimeFormat(undefined, { timeStyle: 'medium', hourCycle: 'h23' }),
};

/** Filled in by the browser, since the server does not know the reader's time zone. */
export function Time({ at, format = 'day' }: { at: string; format?: keyof typeof FORMATS }) {
  return (
    <time dateTime={at} className="whitespace-nowrap">
      {useHydrated() && FORMATS[format].format(new Date(at))}
    </time>
  );
}
