'use client';

import { type ReactNode, useState } from 'react';
import { Button } from './button';
import { Scroller } from './scroller';

interface FeedProps<Item> {
  label: string;
  items: Item[];
  /** How many of the newest items are drawn at first, and how many more each click adds. */
  pageSize: number;
  /** How many to draw at first, when that is more than a page. */
  atLeast?: number;
  renderItem: (item: Item) => ReactNode;
  /** Given while there are earlier items that are not in `items` yet. */
  loadEarlier?: () => void;
  children?: ReactNode;
}

/** A growing list. The reversed flex box keeps it at its end until the reader scrolls away. */
export function Feed<Item>({
  label,
  items,
  pageSize,
  atLeast = 0,
  renderItem,
  loadEarlier,
  children,
}: FeedProps<Item>) {
  const [limit, setLimit] = useState(Math.max(pageSize, atLeast));
  const earlier = Math.max(0, items.length - limit);
  function showEarlier() {
    setLimit(limit + pageSize);
    if (earlier < pageSize) loadEarlier?.();
  }
  return (
    <Scroller role="log" aria-label={label} className="flex min-h-0 flex-1 flex-col-reverse">
      <div className="flex shrink-0 grow flex-col py-1.5">
        {(earlier > 0 || loadEarlier) && (
          <Button variant="ghost" size="small" className="self-center" onClick={showEarlier}>
            Show earlier
          </Button>
        )}
        <ol>{items.slice(earlier).map(renderItem)}</ol>
        {children}
      </div>
    </Scroller>
  );
}
