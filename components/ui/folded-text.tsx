'use client';

import { useState } from 'react';
import { oneLine } from '@/lib/core/text';

/** Plain text. When long, its start is shown with a way to see the rest. */
export function FoldedText({ text, length = 200 }: { text: string; length?: number }) {
  const [unfolded, setUnfolded] = useState(false);
  const isLong = text.length > length;
  return (
    <span className="wrap-anywhere whitespace-pre-wrap">
      {isLong && !unfolded ? oneLine(text, length) : text.trim()}
      {isLong && (
        <button
          type="button"
          aria-expanded={unfolded}
          onClick={() => setUnfolded(!unfolded)}
          className="link ml-1.5"
        >
          {unfolded ? 'less' : 'more'}
        </button>
      )}
    </span>
  );
}
