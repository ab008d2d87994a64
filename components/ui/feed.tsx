'use client';

import { type ReactNode, useState } from 'react';
import { Button } from './button';

interface FeedProps<Item> {
  label: string;
  items: Item[];
  /** How many of the newest items are drawn at first, and how many more each click adds. */
  pageSize: number;
  renderItem: (item: Item) => ReactNode;
  children?: ReactNode;
}

/** A growing list. The reversed flex box keeps it at its end until the reader scrolls away. */
export function Feed<Item>({ label, items, pageSize, renderItem, children }: FeedProps<Item>) {
  const [limit, setLimit] = useState(pageSize);
  const earlier = Math.max(0, items.length - limit);
  return (
    <div role="log" aria-label={label} className="flex min-h-0 flex-1 flex-col-reverse overflow-y-auto">
      <div className="flex shrink-0 grow flex-col py-1.5">
        {earlier > 0 && (
          <Button
            variant="ghost"
            size="small"
            className="self-center"
            onClick={() => setLimit(limit + pageSize)}
          >
            Show earlier ({earlier.toLocaleString('en-US')})
          </Button>
        )}
        <ol>{items.slice(earlier).map(renderItem)}</ol>
        {children}
      </div>
    </div>
  );
}
